-- Written by 0.1.0, which was killed while three answers ran.
BEGIN TRANSACTION;
CREATE TABLE answers (
      id text primary key, session_id text not null, question_id text not null references questions on delete cascade,
      ordinal integer not null, status text not null, request_key text, request_hash text not null,
      tokens integer not null, feedback text, created_at bigint not null, job text);
INSERT INTO "answers" VALUES('01a2e15f6aad7fd74a8bfad9','01a2e15f6aae72f2fabc4267','01a2e15f6aad4e5fdd4bcb9c',1,'done','PfyM8h4y9sRVSdH-tm5-ULV_qc27PQnqo4NTyqsFeiA','kMmqWKevAlIRFSu3IozCB1PGV0deNwlmAEJcteZwVrM',36,'{"rating":"up"}',1799077456577,NULL);
INSERT INTO "answers" VALUES('01a2e15f6b5e73f83592c679','01a2e15f6aae72f2fabc4267','01a2e15f6b5eef0611ffe609',2,'done',NULL,'7YY9xq8JhUQAQF9Bldq9xHR5sijM8zz4h8iMBzLCXjs',8,NULL,1799077456740,NULL);
INSERT INTO "answers" VALUES('01a2e15f6b8aae28309e9231','01a2e15f6b8a1770ddafc16e','01a2e15f6b8a4d299c811794',1,'running',NULL,'QvJKmjqIelC6lqjBhuKlLrzafcHOcYh6e49ueAsaKR4',2,NULL,1799077456780,'{"caller":{"tenant":"acme","user":"user-1","scopes":[],"expiresAt":1799081056000},"requestId":"867824a7-c119-412f-9d5b-168237b85383","model":"mock","stopOnDisconnect":false}');
INSERT INTO "answers" VALUES('01a2e15f6b9bfc24878b24bd','01a2e15f6b9b71239e9184e3','01a2e15f6b9ba86456e02f43',1,'running',NULL,'qxuaBPDZHVrv0OGD0h3JtJ85RYNpneY-k-MNs4bSaSM',2,NULL,1799077456797,'{"caller":{"tenant":"acme","user":"user-1","scopes":[],"expiresAt":1799081056000},"requestId":"3c24942b-f674-4d3d-aaaa-66c3662cb2c4","model":"mock","stopOnDisconnect":false}');
INSERT INTO "answers" VALUES('01a2e15f6bad6ed29d13422f','01a2e15f6bad37fd50f13173','01a2e15f6bad8b84baeeff2d',1,'running',NULL,'K6spH_U3zUIPAEGkJ5NZciWbrEIKd6P9EvmkK3hfCwg',2,NULL,1799077456813,'{"caller":{"tenant":"acme","user":"user-1","scopes":[],"expiresAt":1799081056000},"requestId":"ba63e7e5-32a3-4001-9f20-f41240a30aef","model":"mock","stopOnDisconnect":false}');
CREATE TABLE approvals (
      answer_id text not null references answers on delete cascade, call_id text not null, approved integer not null,
      primary key (answer_id, call_id));
INSERT INTO "approvals" VALUES('01a2e15f6aad7fd74a8bfad9','call_0',1);
CREATE TABLE file_pieces (
      question_id text not null, ordinal integer not null, start integer not null, data blob not null,
      primary key (question_id, ordinal, start));
INSERT INTO "file_pieces" VALUES('01a2e15f6aad4e5fdd4bcb9c',0,0,X'6F726465722037');
CREATE TABLE instances (id text primary key, expires_at bigint not null, handed_over integer not null);
INSERT INTO "instances" VALUES('c4f92eec-9658-4738-9428-66c1e87c80f8',1799077459678,0);
CREATE TABLE journal (parts text not null);
INSERT INTO "journal" VALUES('[["01a2e15f6aad7fd74a8bfad9",0,27,28,"[\"tool\",{\"callId\":\"call_0\",\"name\":\"shop__refund\",\"status\":\"running\",\"arguments\":{\"order\":7}}]\n"]]');
INSERT INTO "journal" VALUES('[["01a2e15f6aad7fd74a8bfad9",0,28,29,"[\"tool\",{\"callId\":\"call_0\",\"name\":\"shop__refund\",\"status\":\"succeeded\",\"result\":\"refunded\"}]\n"]]');
INSERT INTO "journal" VALUES('[["01a2e15f6aad7fd74a8bfad9",0,29,30,"[\"note\",{\"kind\":\"attempt\",\"estimatedInput\":54}]\n"]]');
INSERT INTO "journal" VALUES('[["01a2e15f6aad7fd74a8bfad9",0,30,47,"\"It is done 語🙂.\"\n[\"note\",{\"kind\":\"counted\",\"counts\":{\"inputTokens\":30,\"outputTokens\":5}}]\n[\"note\",{\"kind\":\"reply\",\"finish\":\"stop\",\"calls\":[]}]\n"]]');
INSERT INTO "journal" VALUES('[["01a2e15f6b5e73f83592c679",0,2,3,"[\"note\",{\"kind\":\"attempt\",\"estimatedInput\":69}]\n"]]');
INSERT INTO "journal" VALUES('[["01a2e15f6b5e73f83592c679",0,3,10,"\"Hello\"\n[\"note\",{\"kind\":\"counted\",\"counts\":{\"inputTokens\":10,\"outputTokens\":5}}]\n[\"note\",{\"kind\":\"reply\",\"finish\":\"stop\",\"calls\":[]}]\n"]]');
INSERT INTO "journal" VALUES('[["01a2e15f6b8aae28309e9231",0,2,3,"[\"note\",{\"kind\":\"attempt\",\"estimatedInput\":21}]\n"]]');
INSERT INTO "journal" VALUES('[["01a2e15f6b8aae28309e9231",0,3,5,"[\"note\",{\"kind\":\"counted\",\"counts\":{\"inputTokens\":20,\"outputTokens\":5}}]\n[\"note\",{\"kind\":\"reply\",\"finish\":\"stop\",\"calls\":[{\"callId\":\"call_0\",\"id\":\"call_0\",\"name\":\"shop__refund\",\"arguments\":\"{\\\"order\\\":8}\"}]}]\n"]]');
INSERT INTO "journal" VALUES('[["01a2e15f6b8aae28309e9231",0,5,6,"[\"tool\",{\"callId\":\"call_0\",\"name\":\"shop__refund\",\"status\":\"awaiting_approval\",\"arguments\":{\"order\":8},\"expiresAt\":\"2027-01-04T15:59:16.793Z\"}]\n"]]');
INSERT INTO "journal" VALUES('[["01a2e15f6b9bfc24878b24bd",0,2,3,"[\"note\",{\"kind\":\"attempt\",\"estimatedInput\":21}]\n"]]');
INSERT INTO "journal" VALUES('[["01a2e15f6b9bfc24878b24bd",0,3,19,"\"The mill stands \"\n"]]');
INSERT INTO "journal" VALUES('[["01a2e15f6b9bfc24878b24bd",0,19,31,"\"by the river\"\n"]]');
INSERT INTO "journal" VALUES('[["01a2e15f6bad6ed29d13422f",0,2,3,"[\"note\",{\"kind\":\"attempt\",\"estimatedInput\":21}]\n"]]');
INSERT INTO "journal" VALUES('[["01a2e15f6bad6ed29d13422f",0,3,8,"\"Never\"\n"]]');
CREATE TABLE log_parts (
      answer_id text not null references answers on delete cascade, epoch integer not null,
      start_position integer not null, end_position integer not null, entries text not null,
      primary key (answer_id, end_position));
INSERT INTO "log_parts" VALUES('01a2e15f6aad7fd74a8bfad9',0,0,49,'["session",{"sessionId":"01a2e15f6aae72f2fabc4267","questionId":"01a2e15f6aad4e5fdd4bcb9c","answerId":"01a2e15f6aad7fd74a8bfad9"}]
["metadata",{"model":"mock"}]
["note",{"kind":"attempt","estimatedInput":31}]
["reasoning",{"text":"Refund it."}]
"Refunding. "
["note",{"kind":"counted","counts":{"inputTokens":20,"outputTokens":5}}]
["note",{"kind":"reply","finish":"stop","calls":[{"callId":"call_0","id":"call_0","name":"shop__refund","arguments":"{\"order\":7}"}],"echo":{"provider":"default","data":{"author":"chat 127.0.0.1:43495 mock","content":{"hadReasoning":true}}}}]
["tool",{"callId":"call_0","name":"shop__refund","status":"awaiting_approval","arguments":{"order":7},"expiresAt":"2027-01-04T15:59:16.657Z"}]
["tool",{"callId":"call_0","name":"shop__refund","status":"running","arguments":{"order":7}}]
["tool",{"callId":"call_0","name":"shop__refund","status":"succeeded","result":"refunded"}]
["note",{"kind":"attempt","estimatedInput":54}]
"It is done 語🙂."
["note",{"kind":"counted","counts":{"inputTokens":30,"outputTokens":5}}]
["note",{"kind":"reply","finish":"stop","calls":[]}]
["usage",{"inputTokens":50,"outputTokens":10,"estimated":false}]
["done",{"reason":"stop"}]
');
INSERT INTO "log_parts" VALUES('01a2e15f6b5e73f83592c679',0,0,12,'["session",{"sessionId":"01a2e15f6aae72f2fabc4267","questionId":"01a2e15f6b5eef0611ffe609","answerId":"01a2e15f6b5e73f83592c679"}]
["metadata",{"model":"mock"}]
["note",{"kind":"attempt","estimatedInput":69}]
"Hello"
["note",{"kind":"counted","counts":{"inputTokens":10,"outputTokens":5}}]
["note",{"kind":"reply","finish":"stop","calls":[]}]
["usage",{"inputTokens":10,"outputTokens":5,"estimated":false}]
["done",{"reason":"stop"}]
');
INSERT INTO "log_parts" VALUES('01a2e15f6b8aae28309e9231',0,0,2,'["session",{"sessionId":"01a2e15f6b8a1770ddafc16e","questionId":"01a2e15f6b8a4d299c811794","answerId":"01a2e15f6b8aae28309e9231"}]
["metadata",{"model":"mock"}]
');
INSERT INTO "log_parts" VALUES('01a2e15f6b9bfc24878b24bd',0,0,2,'["session",{"sessionId":"01a2e15f6b9b71239e9184e3","questionId":"01a2e15f6b9ba86456e02f43","answerId":"01a2e15f6b9bfc24878b24bd"}]
["metadata",{"model":"mock"}]
');
INSERT INTO "log_parts" VALUES('01a2e15f6bad6ed29d13422f',0,0,2,'["session",{"sessionId":"01a2e15f6bad37fd50f13173","questionId":"01a2e15f6bad8b84baeeff2d","answerId":"01a2e15f6bad6ed29d13422f"}]
["metadata",{"model":"mock"}]
');
CREATE TABLE loose_files (question_id text primary key, purge_at bigint not null);
CREATE TABLE questions (
      id text primary key, session_id text not null references sessions on delete cascade, ordinal integer not null,
      alias text, parent_answer_id text, turns_before integer not null, tokens_before bigint not null,
      attachments text not null, created_at bigint not null, message text not null);
INSERT INTO "questions" VALUES('01a2e15f6aad4e5fdd4bcb9c','01a2e15f6aae72f2fabc4267',1,NULL,NULL,0,0,'[{"name":"order.txt","mediaType":"text/plain","size":7}]',1799077456558,'Ended');
INSERT INTO "questions" VALUES('01a2e15f6b5eef0611ffe609','01a2e15f6aae72f2fabc4267',2,NULL,'01a2e15f6aad7fd74a8bfad9',1,36,'[]',1799077456735,'Thanks');
INSERT INTO "questions" VALUES('01a2e15f6b8a4d299c811794','01a2e15f6b8a1770ddafc16e',1,NULL,NULL,0,0,'[]',1799077456778,'Waiting');
INSERT INTO "questions" VALUES('01a2e15f6b9ba86456e02f43','01a2e15f6b9b71239e9184e3',1,NULL,NULL,0,0,'[]',1799077456795,'Running');
INSERT INTO "questions" VALUES('01a2e15f6bad8b84baeeff2d','01a2e15f6bad37fd50f13173',1,NULL,NULL,0,0,'[]',1799077456813,'Stopped');
CREATE TABLE rates (owner text primary key, window_end bigint not null, questions integer not null);
INSERT INTO "rates" VALUES('["acme","user-1"]',1799077516576,5);
CREATE TABLE readers (
      answer_id text not null references running on delete cascade, instance_id text not null,
      primary key (answer_id, instance_id));
CREATE TABLE running (
      answer_id text primary key references answers, session_id text not null unique, owner text not null,
      tenant_account text not null, site_account text, instance_id text not null, epoch integer not null,
      end_position integer not null, stop_requested integer not null, reserved_tokens bigint not null,
      reserved_cost double precision not null);
INSERT INTO "running" VALUES('01a2e15f6b8aae28309e9231','01a2e15f6b8a1770ddafc16e','["acme","user-1"]','{"tenant":"acme"}',NULL,'c4f92eec-9658-4738-9428-66c1e87c80f8',0,2,0,8213,0.0);
INSERT INTO "running" VALUES('01a2e15f6b9bfc24878b24bd','01a2e15f6b9b71239e9184e3','["acme","user-1"]','{"tenant":"acme"}',NULL,'c4f92eec-9658-4738-9428-66c1e87c80f8',0,2,0,8213,0.0);
INSERT INTO "running" VALUES('01a2e15f6bad6ed29d13422f','01a2e15f6bad37fd50f13173','["acme","user-1"]','{"tenant":"acme"}',NULL,'c4f92eec-9658-4738-9428-66c1e87c80f8',0,2,1,8213,0.0);
CREATE TABLE schema_version (version integer primary key);
INSERT INTO "schema_version" VALUES(1);
CREATE TABLE sessions (
      id text primary key, owner text not null, alias text, title text not null, current_answer_id text not null,
      answer_count integer not null, created_at bigint not null, updated_at bigint not null);
INSERT INTO "sessions" VALUES('01a2e15f6aae72f2fabc4267','["acme","user-1"]',NULL,'Ended','01a2e15f6b5e73f83592c679',2,1799077456558,1799077456735);
INSERT INTO "sessions" VALUES('01a2e15f6b8a1770ddafc16e','["acme","user-1"]',NULL,'Waiting','01a2e15f6b8aae28309e9231',1,1799077456778,1799077456778);
INSERT INTO "sessions" VALUES('01a2e15f6b9b71239e9184e3','["acme","user-1"]',NULL,'Running','01a2e15f6b9bfc24878b24bd',1,1799077456795,1799077456795);
INSERT INTO "sessions" VALUES('01a2e15f6bad37fd50f13173','["acme","user-1"]',NULL,'Stopped','01a2e15f6bad6ed29d13422f',1,1799077456813,1799077456813);
CREATE TABLE tickets (
      hash text primary key, answer_id text not null, caller text not null, expires_at bigint not null);
CREATE TABLE usage (
      account text not null, day text not null, input_tokens bigint not null, output_tokens bigint not null,
      cost double precision not null, primary key (account, day));
INSERT INTO "usage" VALUES('["acme","user-1"]','2027-01-04',60,15,0.0);
INSERT INTO "usage" VALUES('{"tenant":"acme"}','2027-01-04',60,15,0.0);
CREATE INDEX sessions_by_owner on sessions (owner, updated_at, id);
CREATE INDEX sessions_by_age on sessions (updated_at);
CREATE UNIQUE INDEX sessions_by_alias on sessions (owner, alias) where alias is not null;
CREATE INDEX questions_by_session on questions (session_id, ordinal);
CREATE INDEX answers_by_question on answers (question_id);
CREATE UNIQUE INDEX answers_by_request_key on answers (request_key) where request_key is not null;
CREATE INDEX running_by_owner on running (owner);
COMMIT;
