PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE events (
        id INTEGER PRIMARY KEY,
        at REAL NOT NULL,
        task TEXT,
        actor TEXT NOT NULL,
        kind TEXT NOT NULL,
        text TEXT NOT NULL,
        data JSON NOT NULL
    );
INSERT INTO "events" VALUES(1,1.79860102685156416895e+09,'one','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(2,1.79860102704944229126e+09,'one','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(3,1.79860102812050914769e+09,'one','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(4,1.79860102829149675371e+09,'one','task:one','reply','All good.
OUTCOME: done','{"run": 1}');
INSERT INTO "events" VALUES(5,1.79860102830001425747e+09,'one','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(6,1.798601037699010849e+09,NULL,'keeper','inbox','#1 cluster: Checks run on this machine for now. The cluster at tcp://127.0.0.1:46955 cannot be reached: ConnectionRefusedError: [Errno 111] Connection refused. `supervisor doctor` checks the cluster.','{"topic": "cluster"}');
INSERT INTO "events" VALUES(7,1.79860103911030244821e+09,'one','keeper','state','done: All good.','{"state": "done"}');
CREATE TABLE facts (key TEXT PRIMARY KEY, value JSON NOT NULL);
INSERT INTO "facts" VALUES('identity','["305b0b5c83b3d375"]');
INSERT INTO "facts" VALUES('settings_files','[{"tasks.conf": "1798601021342543700 142"}]');
INSERT INTO "facts" VALUES('billing','[null]');
INSERT INTO "facts" VALUES('settings','[{"max_parallel": 12, "stagger": 0.0, "gatekeeper": "opus", "worktrees": null, "merge_strategy": "merge", "merge_batch": 32, "push": false, "max_checks": null, "cluster": "tcp://127.0.0.1:46955", "cluster_files": [], "daily_budget": null, "spend_breaker": null, "max_depth": 2, "max_children": 8, "stall_after": 600.0, "notify": null, "wait_for_reset": false}]');
INSERT INTO "facts" VALUES('runtimes','[{}]');
INSERT INTO "facts" VALUES('runtime_variables','[{}]');
INSERT INTO "facts" VALUES('defaults','[{"model": "sonnet"}]');
INSERT INTO "facts" VALUES('root','["/tmp/sandbox/app"]');
INSERT INTO "facts" VALUES('sources:1','[{"model": "tasks.conf", "check": "tasks.conf"}]');
INSERT INTO "facts" VALUES('common','["/tmp/sandbox/app/.git"]');
INSERT INTO "facts" VALUES('trusted','[true]');
INSERT INTO "facts" VALUES('restarts:1','[0]');
INSERT INTO "facts" VALUES('unclear_reply:1','[null]');
INSERT INTO "facts" VALUES('spool','[["1.13529.json 1798601028196843795"]]');
INSERT INTO "facts" VALUES('owners_files:1','[{}]');
INSERT INTO "facts" VALUES('hand_in:1','[{"resumed": null}]');
INSERT INTO "facts" VALUES('handed_in:1','["0a416e1347cbc4eecd41ba315d5259455a0f6cfb"]');
INSERT INTO "facts" VALUES('weakened_tests:1','[[]]');
INSERT INTO "facts" VALUES('cluster_notices','[{"trouble": 1}]');
INSERT INTO "facts" VALUES('changed_by_check:1','[[]]');
INSERT INTO "facts" VALUES('litter:1','[{}]');
INSERT INTO "facts" VALUES('plan_only:1','[false]');
INSERT INTO "facts" VALUES('sync_conflicts:1','[false]');
CREATE TABLE learnings (
        id INTEGER PRIMARY KEY,
        source TEXT NOT NULL,
        text TEXT NOT NULL,
        file TEXT,
        section TEXT,
        status TEXT NOT NULL DEFAULT 'new'
    );
CREATE TABLE messages (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        at REAL NOT NULL,
        task_id INTEGER REFERENCES tasks ON DELETE CASCADE,
        sender TEXT NOT NULL,
        recipient TEXT NOT NULL,
        kind TEXT NOT NULL,
        text TEXT NOT NULL,
        state TEXT NOT NULL DEFAULT 'open',
        repeats INTEGER NOT NULL DEFAULT 1,
        thread INTEGER,
        notified BOOLEAN NOT NULL DEFAULT 0,
        approved BOOLEAN,
        answer TEXT NOT NULL DEFAULT '',
        data JSON NOT NULL
    );
INSERT INTO "messages" VALUES(1,1.79860103769861268997e+09,NULL,'keeper','human','cluster','Checks run on this machine for now. The cluster at tcp://127.0.0.1:46955 cannot be reached: ConnectionRefusedError: [Errno 111] Connection refused. `supervisor doctor` checks the cluster.','open',1,NULL,1,NULL,'','{}');
CREATE TABLE meters (
        task_id INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
        name TEXT NOT NULL,
        reading JSON NOT NULL,
        PRIMARY KEY (task_id, name)
    );
INSERT INTO "meters" VALUES(1,'/tmp/sandbox/scripts/796f8149-83e8-4c64-85e6-d299c6bd5591.jsonl','[131]');
CREATE TABLE runs (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        task_id INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
        kind TEXT NOT NULL,
        started REAL NOT NULL,
        headless BOOLEAN NOT NULL DEFAULT 0,
        environment TEXT NOT NULL DEFAULT '',
        runtime TEXT NOT NULL DEFAULT 'claude',
        model TEXT,
        role TEXT,
        read_only BOOLEAN NOT NULL DEFAULT 0,
        subscription BOOLEAN NOT NULL DEFAULT 0,
        subject TEXT NOT NULL DEFAULT '',
        pid INTEGER,
        socket TEXT,
        server INTEGER,
        pane TEXT,
        active REAL,
        busy BOOLEAN NOT NULL DEFAULT 0,
        calls JSON NOT NULL DEFAULT '[]',
        offer TEXT,
        transcript TEXT,
        ending BOOLEAN NOT NULL DEFAULT 0,
        timed_out BOOLEAN NOT NULL DEFAULT 0,
        ended REAL,
        exit INTEGER,
        passed BOOLEAN NOT NULL DEFAULT 0,
        summary TEXT NOT NULL DEFAULT '',
        cost_usd REAL
    );
INSERT INTO "runs" VALUES(1,1,'agent',1.79860102726451182367e+09,0,'4b69735bc060','claude','sonnet',NULL,0,0,'',13483,'/tmp/sandbox/tmux-0/default',13479,'%0',1.79860102828093242639e+09,0,'[]',NULL,'/tmp/sandbox/scripts/796f8149-83e8-4c64-85e6-d299c6bd5591.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(2,1,'check',1.79860103773809885973e+09,1,'4b69735bc060','claude',NULL,NULL,0,0,'0a416e1347cbc4eecd41ba315d5259455a0f6cfb fdfc4c8d',14272,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860103889496445654e+09,0,1,'true: passed',NULL);
CREATE TABLE spend (
        id INTEGER PRIMARY KEY,
        at REAL NOT NULL,
        task TEXT NOT NULL,
        run_id INTEGER NOT NULL,
        role TEXT NOT NULL,
        model TEXT,
        subscription BOOLEAN NOT NULL DEFAULT 0,
        input INTEGER NOT NULL DEFAULT 0,
        output INTEGER NOT NULL DEFAULT 0,
        cache_read INTEGER NOT NULL DEFAULT 0,
        cache_write INTEGER NOT NULL DEFAULT 0,
        cost_usd REAL
    );
CREATE TABLE tasks (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL UNIQUE COLLATE NOCASE,
        spec TEXT NOT NULL,
        state TEXT NOT NULL,
        reason TEXT NOT NULL,
        since REAL NOT NULL,
        created REAL NOT NULL,
        after JSON NOT NULL,
        delegated BOOLEAN NOT NULL DEFAULT 0,
        reported REAL,
        held BOOLEAN NOT NULL DEFAULT 0,
        claimed_by TEXT,
        source TEXT NOT NULL DEFAULT '',
        position INTEGER NOT NULL DEFAULT 0,
        environment TEXT NOT NULL DEFAULT '',
        target TEXT,
        base_commit TEXT,
        origin TEXT,
        worktree TEXT,
        owns_branch BOOLEAN NOT NULL DEFAULT 0,
        owns_worktree BOOLEAN NOT NULL DEFAULT 0,
        prepared BOOLEAN NOT NULL DEFAULT 0,
        port INTEGER,
        session TEXT,
        transcript TEXT,
        result TEXT,
        plan TEXT,
        building BOOLEAN NOT NULL DEFAULT 0,
        "commit" TEXT,
        approved TEXT,
        round INTEGER NOT NULL DEFAULT 0,
        merge_into TEXT,
        merge_round INTEGER NOT NULL DEFAULT 0,
        landed TEXT,
        landed_as TEXT,
        pull_request TEXT,
        overlaps JSON NOT NULL DEFAULT '[]',
        attempt_of INTEGER,
        winner INTEGER,
        cost_usd REAL,
        worked REAL NOT NULL DEFAULT 0,
        crashes INTEGER NOT NULL DEFAULT 0,
        throttled INTEGER NOT NULL DEFAULT 0,
        nudged BOOLEAN NOT NULL DEFAULT 0,
        reopen BOOLEAN NOT NULL DEFAULT 0,
        not_before REAL NOT NULL DEFAULT 0,
        cut_off BOOLEAN NOT NULL DEFAULT 0,
        cleaned BOOLEAN NOT NULL DEFAULT 0
    , set_aside_with INTEGER);
INSERT INTO "tasks" VALUES(1,'one','{"name": "one", "branch": "one", "prompt": "SAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": "true", "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860103911028838159e+09,1.79860102681931447983e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',0,'4b69735bc060','main','0a416e1347cbc4eecd41ba315d5259455a0f6cfb','0a416e1347cbc4eecd41ba315d5259455a0f6cfb','/tmp/sandbox/app-one',1,1,1,21745,'796f8149-83e8-4c64-85e6-d299c6bd5591','/tmp/sandbox/scripts/796f8149-83e8-4c64-85e6-d299c6bd5591.jsonl','All good.',NULL,0,'0a416e1347cbc4eecd41ba315d5259455a0f6cfb',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.17950439453125,0,0,0,0,0.0,0,0,NULL);
CREATE INDEX runs_by_task ON runs (task_id);
CREATE INDEX live_runs ON runs (id) WHERE ended IS NULL;
CREATE INDEX messages_by_task ON messages (task_id);
CREATE INDEX open_messages ON messages (id) WHERE state != 'closed';
CREATE INDEX events_by_task ON events (task, id);
CREATE INDEX spend_by_time ON spend (at);
CREATE INDEX spend_by_run ON spend (run_id);
CREATE INDEX current_tasks ON tasks (id)
        WHERE NOT cleaned OR reopen OR state NOT IN ('done', 'merged', 'failed', 'stopped', 'draft');
CREATE INDEX tasks_by_parent ON tasks (iif(json_valid(spec), json_extract(spec, '$.parent'), NULL));
CREATE INDEX attempts_by_task ON tasks (attempt_of);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('tasks',1);
INSERT INTO "sqlite_sequence" VALUES('runs',2);
INSERT INTO "sqlite_sequence" VALUES('messages',1);
COMMIT;
