-- Written by 0.1.0, which was killed while three answers ran.
CREATE TABLE public.answers (
    id text NOT NULL,
    session_id text NOT NULL,
    question_id text NOT NULL,
    ordinal integer NOT NULL,
    status text NOT NULL,
    request_key text,
    request_hash text NOT NULL,
    tokens integer NOT NULL,
    feedback text,
    created_at bigint NOT NULL,
    job text
);
CREATE TABLE public.approvals (
    answer_id text NOT NULL,
    call_id text NOT NULL,
    approved integer NOT NULL
);
CREATE TABLE public.file_pieces (
    question_id text NOT NULL,
    ordinal integer NOT NULL,
    start integer NOT NULL,
    data bytea NOT NULL
);
CREATE TABLE public.instances (
    id text NOT NULL,
    expires_at bigint NOT NULL,
    handed_over integer NOT NULL
);
CREATE TABLE public.log_parts (
    answer_id text NOT NULL,
    epoch integer NOT NULL,
    start_position integer NOT NULL,
    end_position integer NOT NULL,
    entries text NOT NULL
);
CREATE TABLE public.loose_files (
    question_id text NOT NULL,
    purge_at bigint NOT NULL
);
CREATE TABLE public.questions (
    id text NOT NULL,
    session_id text NOT NULL,
    ordinal integer NOT NULL,
    alias text,
    parent_answer_id text,
    turns_before integer NOT NULL,
    tokens_before bigint NOT NULL,
    attachments text NOT NULL,
    created_at bigint NOT NULL,
    message text NOT NULL
);
CREATE TABLE public.rates (
    owner text NOT NULL,
    window_end bigint NOT NULL,
    questions integer NOT NULL
);
CREATE TABLE public.readers (
    answer_id text NOT NULL,
    instance_id text NOT NULL
);
CREATE TABLE public.running (
    answer_id text NOT NULL,
    session_id text NOT NULL,
    owner text NOT NULL,
    tenant_account text NOT NULL,
    site_account text,
    instance_id text NOT NULL,
    epoch integer NOT NULL,
    end_position integer NOT NULL,
    stop_requested integer NOT NULL,
    reserved_tokens bigint NOT NULL,
    reserved_cost double precision NOT NULL
);
CREATE TABLE public.schema_version (
    version integer NOT NULL
);
CREATE TABLE public.sessions (
    id text NOT NULL,
    owner text NOT NULL,
    alias text,
    title text NOT NULL,
    current_answer_id text NOT NULL,
    answer_count integer NOT NULL,
    created_at bigint NOT NULL,
    updated_at bigint NOT NULL
);
CREATE TABLE public.tickets (
    hash text NOT NULL,
    answer_id text NOT NULL,
    caller text NOT NULL,
    expires_at bigint NOT NULL
);
CREATE TABLE public.usage (
    account text NOT NULL,
    day text NOT NULL,
    input_tokens bigint NOT NULL,
    output_tokens bigint NOT NULL,
    cost double precision NOT NULL
);
INSERT INTO public.answers VALUES ('01a2e15f7166ec2104dfd24b', '01a2e15f71715f99486995a0', '01a2e15f7166f43ae8df1b3b', 1, 'done', 'PfyM8h4y9sRVSdH-tm5-ULV_qc27PQnqo4NTyqsFeiA', 'kMmqWKevAlIRFSu3IozCB1PGV0deNwlmAEJcteZwVrM', 36, '{"rating":"up"}', 1799077458295, NULL);
INSERT INTO public.answers VALUES ('01a2e15f721e0617b323931f', '01a2e15f71715f99486995a0', '01a2e15f721ecbbed8860b18', 2, 'done', NULL, '9NOiY8cP9x74pmqgpdLerd75fVODbG9La5i339uf7go', 8, NULL, 1799077458472, NULL);
INSERT INTO public.answers VALUES ('01a2e15f72559ab3c012c167', '01a2e15f7255707d6bc0a239', '01a2e15f7255ce0a6cb2e953', 1, 'running', NULL, 'QvJKmjqIelC6lqjBhuKlLrzafcHOcYh6e49ueAsaKR4', 2, NULL, 1799077458521, '{"caller":{"tenant":"acme","user":"user-1","scopes":[],"expiresAt":1799081058000},"requestId":"81c8acfe-0b46-44fb-8116-7933b8008d48","model":"mock","stopOnDisconnect":false}');
INSERT INTO public.answers VALUES ('01a2e15f727a6d391d7932e0', '01a2e15f728111d2a4654299', '01a2e15f727a6ad49ef74c96', 1, 'running', NULL, 'qxuaBPDZHVrv0OGD0h3JtJ85RYNpneY-k-MNs4bSaSM', 2, NULL, 1799077458562, '{"caller":{"tenant":"acme","user":"user-1","scopes":[],"expiresAt":1799081058000},"requestId":"ddf492a2-d1e7-46cb-9f19-a18bd32ec4cb","model":"mock","stopOnDisconnect":false}');
INSERT INTO public.answers VALUES ('01a2e15f72975759f0a0c836', '01a2e15f72983f2d14b409f1', '01a2e15f7297cbcf60057f6c', 1, 'running', NULL, 'K6spH_U3zUIPAEGkJ5NZciWbrEIKd6P9EvmkK3hfCwg', 2, NULL, 1799077458589, '{"caller":{"tenant":"acme","user":"user-1","scopes":[],"expiresAt":1799081058000},"requestId":"bfa92543-6b07-4346-ad84-b21087a62945","model":"mock","stopOnDisconnect":false}');
INSERT INTO public.approvals VALUES ('01a2e15f7166ec2104dfd24b', 'call_0', 1);
INSERT INTO public.file_pieces VALUES ('01a2e15f7166f43ae8df1b3b', 0, 0, '\x6f726465722037');
INSERT INTO public.instances VALUES ('f5d11852-c23f-4215-8ecd-ea3323116cef', 1799077461109, 0);
INSERT INTO public.log_parts VALUES ('01a2e15f7166ec2104dfd24b', 0, 0, 49, '["session",{"sessionId":"01a2e15f71715f99486995a0","questionId":"01a2e15f7166f43ae8df1b3b","answerId":"01a2e15f7166ec2104dfd24b"}]
["metadata",{"model":"mock"}]
["note",{"kind":"attempt","estimatedInput":31}]
["reasoning",{"text":"Refund it."}]
"Refunding. "
["note",{"kind":"counted","counts":{"inputTokens":20,"outputTokens":5}}]
["note",{"kind":"reply","finish":"stop","calls":[{"callId":"call_0","id":"call_0","name":"shop__refund","arguments":"{\"order\":7}"}],"echo":{"provider":"default","data":{"author":"chat 127.0.0.1:46037 mock","content":{"hadReasoning":true}}}}]
["tool",{"callId":"call_0","name":"shop__refund","status":"awaiting_approval","arguments":{"order":7},"expiresAt":"2027-01-04T15:59:18.356Z"}]
["tool",{"callId":"call_0","name":"shop__refund","status":"running","arguments":{"order":7}}]
["tool",{"callId":"call_0","name":"shop__refund","status":"succeeded","result":"refunded"}]
["note",{"kind":"attempt","estimatedInput":54}]
"It is done 語🙂."
["note",{"kind":"counted","counts":{"inputTokens":30,"outputTokens":5}}]
["note",{"kind":"reply","finish":"stop","calls":[]}]
["usage",{"inputTokens":50,"outputTokens":10,"estimated":false}]
["done",{"reason":"stop"}]
');
INSERT INTO public.log_parts VALUES ('01a2e15f721e0617b323931f', 0, 0, 12, '["session",{"sessionId":"01a2e15f71715f99486995a0","questionId":"01a2e15f721ecbbed8860b18","answerId":"01a2e15f721e0617b323931f"}]
["metadata",{"model":"mock"}]
["note",{"kind":"attempt","estimatedInput":69}]
"Hello"
["note",{"kind":"counted","counts":{"inputTokens":10,"outputTokens":5}}]
["note",{"kind":"reply","finish":"stop","calls":[]}]
["usage",{"inputTokens":10,"outputTokens":5,"estimated":false}]
["done",{"reason":"stop"}]
');
INSERT INTO public.log_parts VALUES ('01a2e15f72559ab3c012c167', 0, 0, 2, '["session",{"sessionId":"01a2e15f7255707d6bc0a239","questionId":"01a2e15f7255ce0a6cb2e953","answerId":"01a2e15f72559ab3c012c167"}]
["metadata",{"model":"mock"}]
');
INSERT INTO public.log_parts VALUES ('01a2e15f72559ab3c012c167', 0, 2, 3, '["note",{"kind":"attempt","estimatedInput":21}]
');
INSERT INTO public.log_parts VALUES ('01a2e15f72559ab3c012c167', 0, 3, 5, '["note",{"kind":"counted","counts":{"inputTokens":20,"outputTokens":5}}]
["note",{"kind":"reply","finish":"stop","calls":[{"callId":"call_0","id":"call_0","name":"shop__refund","arguments":"{\"order\":8}"}]}]
');
INSERT INTO public.log_parts VALUES ('01a2e15f72559ab3c012c167', 0, 5, 6, '["tool",{"callId":"call_0","name":"shop__refund","status":"awaiting_approval","arguments":{"order":8},"expiresAt":"2027-01-04T15:59:18.547Z"}]
');
INSERT INTO public.log_parts VALUES ('01a2e15f727a6d391d7932e0', 0, 0, 2, '["session",{"sessionId":"01a2e15f728111d2a4654299","questionId":"01a2e15f727a6ad49ef74c96","answerId":"01a2e15f727a6d391d7932e0"}]
["metadata",{"model":"mock"}]
');
INSERT INTO public.log_parts VALUES ('01a2e15f727a6d391d7932e0', 0, 2, 3, '["note",{"kind":"attempt","estimatedInput":21}]
');
INSERT INTO public.log_parts VALUES ('01a2e15f727a6d391d7932e0', 0, 3, 19, '"The mill stands "
');
INSERT INTO public.log_parts VALUES ('01a2e15f727a6d391d7932e0', 0, 19, 31, '"by the river"
');
INSERT INTO public.log_parts VALUES ('01a2e15f72975759f0a0c836', 0, 0, 2, '["session",{"sessionId":"01a2e15f72983f2d14b409f1","questionId":"01a2e15f7297cbcf60057f6c","answerId":"01a2e15f72975759f0a0c836"}]
["metadata",{"model":"mock"}]
');
INSERT INTO public.log_parts VALUES ('01a2e15f72975759f0a0c836', 0, 2, 3, '["note",{"kind":"attempt","estimatedInput":21}]
');
INSERT INTO public.log_parts VALUES ('01a2e15f72975759f0a0c836', 0, 3, 8, '"Never"
');
INSERT INTO public.questions VALUES ('01a2e15f7166f43ae8df1b3b', '01a2e15f71715f99486995a0', 1, NULL, NULL, 0, 0, '[{"name":"order.txt","mediaType":"text/plain","size":7}]', 1799077458289, 'Ended');
INSERT INTO public.questions VALUES ('01a2e15f721ecbbed8860b18', '01a2e15f71715f99486995a0', 2, NULL, '01a2e15f7166ec2104dfd24b', 1, 36, '[]', 1799077458465, 'Thanks');
INSERT INTO public.questions VALUES ('01a2e15f7255ce0a6cb2e953', '01a2e15f7255707d6bc0a239', 1, NULL, NULL, 0, 0, '[]', 1799077458517, 'Waiting');
INSERT INTO public.questions VALUES ('01a2e15f727a6ad49ef74c96', '01a2e15f728111d2a4654299', 1, NULL, NULL, 0, 0, '[]', 1799077458561, 'Running');
INSERT INTO public.questions VALUES ('01a2e15f7297cbcf60057f6c', '01a2e15f72983f2d14b409f1', 1, NULL, NULL, 0, 0, '[]', 1799077458584, 'Stopped');
INSERT INTO public.rates VALUES ('["acme","user-1"]', 1799077518292, 5);
INSERT INTO public.running VALUES ('01a2e15f72559ab3c012c167', '01a2e15f7255707d6bc0a239', '["acme","user-1"]', '{"tenant":"acme"}', NULL, 'f5d11852-c23f-4215-8ecd-ea3323116cef', 0, 6, 0, 8213, 0);
INSERT INTO public.running VALUES ('01a2e15f727a6d391d7932e0', '01a2e15f728111d2a4654299', '["acme","user-1"]', '{"tenant":"acme"}', NULL, 'f5d11852-c23f-4215-8ecd-ea3323116cef', 0, 31, 0, 8213, 0);
INSERT INTO public.running VALUES ('01a2e15f72975759f0a0c836', '01a2e15f72983f2d14b409f1', '["acme","user-1"]', '{"tenant":"acme"}', NULL, 'f5d11852-c23f-4215-8ecd-ea3323116cef', 0, 8, 1, 8213, 0);
INSERT INTO public.schema_version VALUES (1);
INSERT INTO public.sessions VALUES ('01a2e15f71715f99486995a0', '["acme","user-1"]', NULL, 'Ended', '01a2e15f721e0617b323931f', 2, 1799077458289, 1799077458465);
INSERT INTO public.sessions VALUES ('01a2e15f7255707d6bc0a239', '["acme","user-1"]', NULL, 'Waiting', '01a2e15f72559ab3c012c167', 1, 1799077458517, 1799077458517);
INSERT INTO public.sessions VALUES ('01a2e15f728111d2a4654299', '["acme","user-1"]', NULL, 'Running', '01a2e15f727a6d391d7932e0', 1, 1799077458561, 1799077458561);
INSERT INTO public.sessions VALUES ('01a2e15f72983f2d14b409f1', '["acme","user-1"]', NULL, 'Stopped', '01a2e15f72975759f0a0c836', 1, 1799077458584, 1799077458584);
INSERT INTO public.usage VALUES ('["acme","user-1"]', '2027-01-04', 60, 15, 0);
INSERT INTO public.usage VALUES ('{"tenant":"acme"}', '2027-01-04', 60, 15, 0);
ALTER TABLE ONLY public.answers
    ADD CONSTRAINT answers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals
    ADD CONSTRAINT approvals_pkey PRIMARY KEY (answer_id, call_id);
ALTER TABLE ONLY public.file_pieces
    ADD CONSTRAINT file_pieces_pkey PRIMARY KEY (question_id, ordinal, start);
ALTER TABLE ONLY public.instances
    ADD CONSTRAINT instances_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.log_parts
    ADD CONSTRAINT log_parts_pkey PRIMARY KEY (answer_id, end_position);
ALTER TABLE ONLY public.loose_files
    ADD CONSTRAINT loose_files_pkey PRIMARY KEY (question_id);
ALTER TABLE ONLY public.questions
    ADD CONSTRAINT questions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.rates
    ADD CONSTRAINT rates_pkey PRIMARY KEY (owner);
ALTER TABLE ONLY public.readers
    ADD CONSTRAINT readers_pkey PRIMARY KEY (answer_id, instance_id);
ALTER TABLE ONLY public.running
    ADD CONSTRAINT running_pkey PRIMARY KEY (answer_id);
ALTER TABLE ONLY public.running
    ADD CONSTRAINT running_session_id_key UNIQUE (session_id);
ALTER TABLE ONLY public.schema_version
    ADD CONSTRAINT schema_version_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tickets
    ADD CONSTRAINT tickets_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.usage
    ADD CONSTRAINT usage_pkey PRIMARY KEY (account, day);
CREATE INDEX answers_by_question ON public.answers USING btree (question_id);
CREATE UNIQUE INDEX answers_by_request_key ON public.answers USING btree (request_key) WHERE (request_key IS NOT NULL);
CREATE INDEX questions_by_session ON public.questions USING btree (session_id, ordinal);
CREATE INDEX running_by_owner ON public.running USING btree (owner);
CREATE INDEX sessions_by_age ON public.sessions USING btree (updated_at);
CREATE UNIQUE INDEX sessions_by_alias ON public.sessions USING btree (owner, alias) WHERE (alias IS NOT NULL);
CREATE INDEX sessions_by_owner ON public.sessions USING btree (owner, updated_at, id);
ALTER TABLE ONLY public.answers
    ADD CONSTRAINT answers_question_id_fkey FOREIGN KEY (question_id) REFERENCES public.questions(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.approvals
    ADD CONSTRAINT approvals_answer_id_fkey FOREIGN KEY (answer_id) REFERENCES public.answers(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.log_parts
    ADD CONSTRAINT log_parts_answer_id_fkey FOREIGN KEY (answer_id) REFERENCES public.answers(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.questions
    ADD CONSTRAINT questions_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.sessions(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.readers
    ADD CONSTRAINT readers_answer_id_fkey FOREIGN KEY (answer_id) REFERENCES public.running(answer_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.running
    ADD CONSTRAINT running_answer_id_fkey FOREIGN KEY (answer_id) REFERENCES public.answers(id);
