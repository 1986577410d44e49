-- A SQLite store of format 1, left by a process that was killed in mid-answer. Never edit it.
BEGIN TRANSACTION;
CREATE TABLE answers (
      id text primary key, session_id text not null, question_id text not null references questions on delete cascade,
      ordinal integer not null, status text not null, request_key text, request_hash text not null,
      tokens integer not null, feedback text, created_at bigint not null, job text);
INSERT INTO "answers" VALUES('01a2d721cd25454120b310ae','01a2d721cd2724a1fcdc2850','01a2d721cd25f32b33204c7b',1,'done',NULL,'QWfpE_BEb1LwzP9MKrI-2NXcLXOB-Kv-tOZN77cH75w',42,'{"rating":"up"}',1798905646378,NULL);
INSERT INTO "answers" VALUES('01a2d721cdd262fd254654ff','01a2d721cd2724a1fcdc2850','01a2d721cdd28dcc4d892ee9',2,'running',NULL,'XmU_c7x8Ux8agYY9A1GKqGdBf37qIqgBwLkhwLcBQeM',3,NULL,1798905646551,'{"caller":{"tenant":"acme","user":"user-1","scopes":[],"expiresAt":1798909246000},"requestId":"6799465c-231e-46d9-8233-7b6da6d5c89c","model":"mock","stopOnDisconnect":false}');
CREATE TABLE approvals (
      answer_id text not null references answers on delete cascade, call_id text not null, approved integer not null,
      primary key (answer_id, call_id));
CREATE TABLE file_pieces (
      question_id text not null, ordinal integer not null, start integer not null, data blob not null,
      primary key (question_id, ordinal, start));
INSERT INTO "file_pieces" VALUES('01a2d721cd25f32b33204c7b',0,0,X'6F726465722037');
CREATE TABLE instances (id text primary key, expires_at bigint not null, handed_over integer not null);
INSERT INTO "instances" VALUES('c76828e4-a303-4e45-8499-d22597c49704',1798905649319,0);
CREATE TABLE journal (parts text not null);
INSERT INTO "journal" VALUES('[["01a2d721cd25454120b310ae",0,2,3,"[\"note\",{\"kind\":\"attempt\",\"estimatedInput\":18}]\n"]]');
INSERT INTO "journal" VALUES('[["01a2d721cd25454120b310ae",0,3,25,"[\"reasoning\",{\"text\":\"Look it up.\"}]\n\"Looking. \"\n[\"note\",{\"kind\":\"counted\",\"counts\":{\"inputTokens\":20,\"outputTokens\":4}}]\n[\"note\",{\"kind\":\"reply\",\"finish\":\"stop\",\"calls\":[{\"callId\":\"call_1\",\"id\":\"call_1\",\"name\":\"lookup\",\"arguments\":\"{\\\"order\\\":7}\"}],\"echo\":{\"provider\":\"default\",\"data\":{\"author\":\"chat 127.0.0.1:39723 mock\",\"content\":{\"hadReasoning\":true}}}}]\n"]]');
INSERT INTO "journal" VALUES('[["01a2d721cd25454120b310ae",0,25,26,"[\"tool\",{\"callId\":\"call_1\",\"name\":\"lookup\",\"status\":\"failed\",\"arguments\":{\"order\":7},\"result\":\"There is no tool named \\\"lookup\\\".\"}]\n"]]');
INSERT INTO "journal" VALUES('[["01a2d721cd25454120b310ae",0,26,27,"[\"note\",{\"kind\":\"attempt\",\"estimatedInput\":46}]\n"]]');
INSERT INTO "journal" VALUES('[["01a2d721cd25454120b310ae",0,27,42,"\"It ships 語🙂.\"\n[\"note\",{\"kind\":\"counted\",\"counts\":{\"inputTokens\":30,\"outputTokens\":6}}]\n[\"note\",{\"kind\":\"reply\",\"finish\":\"stop\",\"calls\":[]}]\n"]]');
INSERT INTO "journal" VALUES('[["01a2d721cdd262fd254654ff",0,2,3,"[\"note\",{\"kind\":\"attempt\",\"estimatedInput\":62}]\n"]]');
INSERT INTO "journal" VALUES('[["01a2d721cdd262fd254654ff",0,3,9,"\"On Mon\"\n"]]');
CREATE TABLE log_parts (
      answer_id text not null references answers on delete cascade, epoch integer not null,
      start_position integer not null, end_position integer not null, entries text not null,
      primary key (answer_id, end_position));
INSERT INTO "log_parts" VALUES('01a2d721cd25454120b310ae',0,0,44,'["session",{"sessionId":"01a2d721cd2724a1fcdc2850","questionId":"01a2d721cd25f32b33204c7b","answerId":"01a2d721cd25454120b310ae"}]
["metadata",{"model":"mock"}]
["note",{"kind":"attempt","estimatedInput":18}]
["reasoning",{"text":"Look it up."}]
"Looking. "
["note",{"kind":"counted","counts":{"inputTokens":20,"outputTokens":4}}]
["note",{"kind":"reply","finish":"stop","calls":[{"callId":"call_1","id":"call_1","name":"lookup","arguments":"{\"order\":7}"}],"echo":{"provider":"default","data":{"author":"chat 127.0.0.1:39723 mock","content":{"hadReasoning":true}}}}]
["tool",{"callId":"call_1","name":"lookup","status":"failed","arguments":{"order":7},"result":"There is no tool named \"lookup\"."}]
["note",{"kind":"attempt","estimatedInput":46}]
"It ships 語🙂."
["note",{"kind":"counted","counts":{"inputTokens":30,"outputTokens":6}}]
["note",{"kind":"reply","finish":"stop","calls":[]}]
["usage",{"inputTokens":50,"outputTokens":10,"estimated":false}]
["done",{"reason":"stop"}]
');
INSERT INTO "log_parts" VALUES('01a2d721cdd262fd254654ff',0,0,2,'["session",{"sessionId":"01a2d721cd2724a1fcdc2850","questionId":"01a2d721cdd28dcc4d892ee9","answerId":"01a2d721cdd262fd254654ff"}]
["metadata",{"model":"mock"}]
');
CREATE TABLE loose_files (question_id text primary key, purge_at bigint not null);
CREATE TABLE questions (
      id text primary key, session_id text not null references sessions on delete cascade, ordinal integer not null,
      alias text, parent_answer_id text, turns_before integer not null, tokens_before bigint not null,
      attachments text not null, created_at bigint not null, message text not null);
INSERT INTO "questions" VALUES('01a2d721cd25f32b33204c7b','01a2d721cd2724a1fcdc2850',1,NULL,NULL,0,0,'[{"name":"order.txt","mediaType":"text/plain","size":7}]',1798905646375,'Where is it?');
INSERT INTO "questions" VALUES('01a2d721cdd28dcc4d892ee9','01a2d721cd2724a1fcdc2850',2,NULL,'01a2d721cd25454120b310ae',1,42,'[]',1798905646550,'And when?');
CREATE TABLE rates (owner text primary key, window_end bigint not null, questions integer not null);
INSERT INTO "rates" VALUES('["acme","user-1"]',1798905706377,2);
CREATE TABLE readers (
      answer_id text not null references running on delete cascade, instance_id text not null,
      primary key (answer_id, instance_id));
CREATE TABLE running (
      answer_id text primary key references answers, session_id text not null unique, owner text not null,
      tenant_account text not null, site_account text, instance_id text not null, epoch integer not null,
      end_position integer not null, stop_requested integer not null, reserved_tokens bigint not null,
      reserved_cost double precision not null);
INSERT INTO "running" VALUES('01a2d721cdd262fd254654ff','01a2d721cd2724a1fcdc2850','["acme","user-1"]','{"tenant":"acme"}',NULL,'c76828e4-a303-4e45-8499-d22597c49704',0,2,0,0,0.0);
CREATE TABLE schema_version (version integer primary key);
INSERT INTO "schema_version" VALUES(1);
CREATE TABLE sessions (
      id text primary key, owner text not null, alias text, title text not null, current_answer_id text not null,
      answer_count integer not null, created_at bigint not null, updated_at bigint not null);
INSERT INTO "sessions" VALUES('01a2d721cd2724a1fcdc2850','["acme","user-1"]',NULL,'Where is it?','01a2d721cdd262fd254654ff',2,1798905646375,1798905646550);
CREATE TABLE tickets (
      hash text primary key, answer_id text not null, caller text not null, expires_at bigint not null);
CREATE TABLE usage (
      account text not null, day text not null, input_tokens bigint not null, output_tokens bigint not null,
      cost double precision not null, primary key (account, day));
INSERT INTO "usage" VALUES('["acme","user-1"]','2027-01-02',50,10,0.0);
INSERT INTO "usage" VALUES('{"tenant":"acme"}','2027-01-02',50,10,0.0);
CREATE INDEX sessions_by_owner on sessions (owner, updated_at, id);
CREATE INDEX sessions_by_age on sessions (updated_at);
CREATE UNIQUE INDEX sessions_by_alias on sessions (owner, alias) where alias is not null;
CREATE INDEX questions_by_session on questions (session_id, ordinal);
CREATE INDEX answers_by_question on answers (question_id);
CREATE UNIQUE INDEX answers_by_request_key on answers (request_key) where request_key is not null;
CREATE INDEX running_by_owner on running (owner);
COMMIT;
