-- The answers to recent forms, to give again when the same form comes twice.
CREATE TABLE form_answers (
    -- A hash of the whole request.
    request_hash BYTEA NOT NULL PRIMARY KEY,
    -- Null while the first request runs. It is encrypted with a key that only that request yields.
    answer       BYTEA,
    expires_at   BIGINT NOT NULL
);
CREATE INDEX form_answers_by_expiry ON form_answers (expires_at);
