PRAGMA user_version = 2;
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
INSERT INTO "events" VALUES(1,1.79860165496775364878e+09,'paid','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(2,1.79860165496861314771e+09,'unmeasured','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(3,1.79860165505811858176e+09,'unmeasured','keeper','state','waiting: may not run, as it has a spending limit and mine reports no usage','{"state": "waiting"}');
INSERT INTO "events" VALUES(4,1.79860165505908155443e+09,'unmeasured','keeper','inbox','#1 unmeasured: may not run, as it has a spending limit and mine reports no usage','{"topic": "unmeasured"}');
INSERT INTO "events" VALUES(5,1.79860165508571362502e+09,'paid','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(6,1.7986016570828745365e+09,'paid','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(7,1.79860165966944384567e+09,'paid','task:paid','tool','touch a b && rm b','{"tool": "Bash"}');
INSERT INTO "events" VALUES(8,1.79860166431095695499e+09,'paid','gatekeeper','permission','allow: touch a b && rm b (the gatekeeper allowed it)','{"decision": "allow", "tool": "Bash", "reason": "the gatekeeper allowed it"}');
INSERT INTO "events" VALUES(9,1798601666.37673,'paid','task:paid','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(10,1.79860166637756395337e+09,'paid','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(11,1.79860167194976949692e+09,'paid','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(12,1.7986016793194313049e+09,'paid-runaway','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(13,1.79860167946332406992e+09,'paid-runaway','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(14,1.79860168230843281748e+09,'paid-runaway','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(15,1.79860168531278657912e+09,'paid-runaway','task:paid-runaway','tool','ls','{"tool": "Bash"}');
INSERT INTO "events" VALUES(16,1.79860168689186358456e+09,'paid-runaway','task:paid-runaway','tool','ls','{"tool": "Bash"}');
INSERT INTO "events" VALUES(17,1.79860168826906132704e+09,'paid-runaway','task:paid-runaway','tool','ls','{"tool": "Bash"}');
INSERT INTO "events" VALUES(18,1.79860168901265192031e+09,'paid-runaway','task:paid-runaway','tool','ls','{"tool": "Bash"}');
INSERT INTO "events" VALUES(19,1.79860169010246348378e+09,'paid-runaway','task:paid-runaway','tool','ls','{"tool": "Bash"}');
INSERT INTO "events" VALUES(20,1.79860169107990169523e+09,'paid-runaway','task:paid-runaway','tool','ls','{"tool": "Bash"}');
INSERT INTO "events" VALUES(21,1.79860169195937871929e+09,'paid-runaway','task:paid-runaway','tool','ls','{"tool": "Bash"}');
INSERT INTO "events" VALUES(22,1.79860169316172432895e+09,'paid-runaway','task:paid-runaway','tool','ls','{"tool": "Bash"}');
INSERT INTO "events" VALUES(23,1.79860169453848814965e+09,'paid-runaway','task:paid-runaway','tool','ls','{"tool": "Bash"}');
INSERT INTO "events" VALUES(24,1.79860169460353684425e+09,'paid-runaway','keeper','inbox','#2 warning: Over 80% of the budget of paid-runaway ($0.027 of $0.030) is spent.','{"topic": "warning"}');
INSERT INTO "events" VALUES(25,1.79860169569777846336e+09,'paid-runaway','task:paid-runaway','tool','ls','{"tool": "Bash"}');
INSERT INTO "events" VALUES(26,1.79860169577302289002e+09,'paid-runaway','keeper','state','stopped: the budget of paid-runaway ($0.030 of $0.030) is spent','{"state": "stopped"}');
INSERT INTO "events" VALUES(27,1.79860169577382230754e+09,'paid-runaway','keeper','inbox','#3 budget: Stopped, as the budget of paid-runaway ($0.030 of $0.030) is spent. Its work is kept.','{"topic": "budget"}');
INSERT INTO "events" VALUES(28,1.79860169636991620066e+09,NULL,'keeper','inbox','#4 alert: Nothing new starts, as the last hour cost $0.050, and the usual hour costs $0.001.','{"topic": "alert"}');
CREATE TABLE facts (key TEXT PRIMARY KEY, value JSON NOT NULL);
INSERT INTO "facts" VALUES('identity','["3eb591f6fcffcd0f"]');
INSERT INTO "facts" VALUES('settings_files','[{"tasks.conf": "1798601650573935053 307"}]');
INSERT INTO "facts" VALUES('billing','[null]');
INSERT INTO "facts" VALUES('settings','[{"max_parallel": 12, "stagger": 0.0, "gatekeeper": "mock-allow", "worktrees": null, "merge_strategy": "merge", "merge_batch": 32, "push": false, "max_checks": null, "cluster": null, "cluster_files": [], "daily_budget": null, "spend_breaker": 4.0, "max_depth": 2, "max_children": 8, "stall_after": 600.0, "notify": null, "wait_for_reset": false}]');
INSERT INTO "facts" VALUES('runtimes','[{"mine": "ls"}]');
INSERT INTO "facts" VALUES('runtime_variables','[{}]');
INSERT INTO "facts" VALUES('defaults','[{"model": "sonnet"}]');
INSERT INTO "facts" VALUES('sources:1','[{"model": "tasks.conf", "review": "tasks.conf", "review_model": "tasks.conf"}]');
INSERT INTO "facts" VALUES('sources:2','[{"model": "tasks.conf", "runtime": "tasks.conf", "budget": "tasks.conf"}]');
INSERT INTO "facts" VALUES('common','["/tmp/sandbox/app/.git"]');
INSERT INTO "facts" VALUES('restarts:1','[0]');
INSERT INTO "facts" VALUES('owners_files:1','[{}]');
INSERT INTO "facts" VALUES('hand_in:1','[{"resumed": null}]');
INSERT INTO "facts" VALUES('weakened_tests:1','[[]]');
INSERT INTO "facts" VALUES('sync_conflicts:1','[false]');
INSERT INTO "facts" VALUES('root','["/tmp/sandbox/app"]');
INSERT INTO "facts" VALUES('sources:3','[{"model": "tasks.conf", "budget": "add"}]');
INSERT INTO "facts" VALUES('trusted','[true]');
INSERT INTO "facts" VALUES('warned:3','[[0.03, 0]]');
INSERT INTO "facts" VALUES('spool','[["4.3206.json 1798601695888863990"]]');
INSERT INTO "facts" VALUES('breaker','[1798601696.3685849]');
INSERT INTO "facts" VALUES('pauses','[[{"reason": "the last hour cost $0.050, and the usual hour costs $0.001", "until": null, "by_breaker": true, "account": null, "model": null, "alert": 4}]]');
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
INSERT INTO "messages" VALUES(1,1.79860165505891823767e+09,2,'keeper','human','unmeasured','may not run, as it has a spending limit and mine reports no usage','open',1,NULL,1,NULL,'','{}');
INSERT INTO "messages" VALUES(2,1.79860169460339379314e+09,3,'keeper','human','warning','Over 80% of the budget of paid-runaway ($0.027 of $0.030) is spent.','closed',1,NULL,1,NULL,'','{}');
INSERT INTO "messages" VALUES(3,1.79860169577370643612e+09,3,'keeper','human','budget','Stopped, as the budget of paid-runaway ($0.030 of $0.030) is spent. Its work is kept.','open',1,NULL,1,NULL,'','{"gates": false, "of": "paid-runaway"}');
INSERT INTO "messages" VALUES(4,1.79860169636976504324e+09,NULL,'keeper','human','alert','Nothing new starts, as the last hour cost $0.050, and the usual hour costs $0.001.','open',1,NULL,1,NULL,'','{}');
CREATE TABLE meters (
        task_id INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
        name TEXT NOT NULL,
        reading JSON NOT NULL,
        PRIMARY KEY (task_id, name)
    );
INSERT INTO "meters" VALUES(1,'msg_c42133dad3284ecb80dcaab1','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(1,'msg_3b900b4121bc414292d9007f','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(1,'1 requests','[[[2000, 200, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(1,'1 booked','[[[2000, 200, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(1,'1 total 2ad9783b-4a96-432e-a2a5-d03b92a6a19b','[[[0, 0, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(1,'1 totals','[[[0, 0, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(1,'/tmp/sandbox/home/.claude/projects/-tmp-sv-f32kh7-z-app-paid/2ad9783b-4a96-432e-a2a5-d03b92a6a19b.jsonl','[177165]');
INSERT INTO "meters" VALUES(1,'3 total d1ab5c65-d2a7-41f2-bdc6-643406d08c2b','[[[1000, 100, 0, 0], 0.0075]]');
INSERT INTO "meters" VALUES(1,'3 totals','[[[1000, 100, 0, 0], 0.0075]]');
INSERT INTO "meters" VALUES(1,'3 booked','[[[1000, 100, 0, 0], 0.0075]]');
INSERT INTO "meters" VALUES(1,'/tmp/sandbox/app/.git/supervisor/runs/3/output','[6068]');
INSERT INTO "meters" VALUES(3,'msg_20bf11e7efb040c5bea6b61d','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'msg_242a27c8a9f044a38f8abb98','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'msg_61fbafd71e53449d978ee172','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'msg_ac6e3566f4ee459a9675dfc6','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'msg_b317818e84a44e479813ab0f','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'msg_edd90a21a1904871ac483f33','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'msg_7e15e1c385e04b4989e1fcc0','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'msg_023e449a9c55420a9c115383','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'msg_12927ccf28a3411f82ff8673','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'msg_f52cb4f152734ecf8c5bab7e','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'4 requests','[[[10000, 1000, 0, 0], 0.029999999999999995]]');
INSERT INTO "meters" VALUES(3,'4 booked','[[[10000, 1000, 0, 0], 0.029999999999999995]]');
INSERT INTO "meters" VALUES(3,'/tmp/sandbox/home/.claude/projects/-tmp-sv-f32kh7-z-app-paid-runaway/021d1a9a-9ce7-4fbe-8e37-27da41a70aab.jsonl','[217169]');
INSERT INTO "meters" VALUES(3,'4 total 021d1a9a-9ce7-4fbe-8e37-27da41a70aab','[[[0, 0, 0, 0], 0.029999999999999995]]');
INSERT INTO "meters" VALUES(3,'4 totals','[[[0, 0, 0, 0], 0.029999999999999995]]');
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
INSERT INTO "runs" VALUES(1,1,'agent',1.79860165538894486427e+09,0,'277424fe9602','claude','sonnet',NULL,0,0,'',31171,'/tmp/sandbox/tmux-0/default',31168,'%0',1.7986016658101959229e+09,0,'[]',NULL,'/tmp/sandbox/home/.claude/projects/-tmp-sv-f32kh7-z-app-paid/2ad9783b-4a96-432e-a2a5-d03b92a6a19b.jsonl',0,0,NULL,NULL,0,'',0.006);
INSERT INTO "runs" VALUES(2,1,'commit',1.79860166674923419947e+09,1,'277424fe9602','claude',NULL,NULL,0,0,'d5267916',32391,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860166791521739956e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(3,1,'review',1.7986016685040330887e+09,1,'277424fe9602','claude','claude-opus-4-6','reviewer',0,0,'a738058ff572e164686513f0aac9c2f7a6d15a6f reviewer 0',32558,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860167166539144508e+09,0,1,'reviewer, approved: ',0.0075);
INSERT INTO "runs" VALUES(4,3,'agent',1.79860167976487803458e+09,0,'eb68dd40585a','claude','sonnet',NULL,0,0,'',1385,'/tmp/sandbox/tmux-0/default',31168,'%1',1.79860169569744324678e+09,1,'["toolu_ef5691baaa344a04bca2fc02 0d2c4ffe7ce87286"]',NULL,'/tmp/sandbox/home/.claude/projects/-tmp-sv-f32kh7-z-app-paid-runaway/021d1a9a-9ce7-4fbe-8e37-27da41a70aab.jsonl',1,0,NULL,NULL,0,'',2.99999999999999954203e-02);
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
INSERT INTO "spend" VALUES(1,1.79860166223868560798e+09,'paid',1,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(2,1798601664.26161,'paid',1,'gatekeeper','mock-allow',0,1000,100,0,0,0.006);
INSERT INTO "spend" VALUES(3,1.79860166577706837649e+09,'paid',1,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(4,1.79860167159992432595e+09,'paid',3,'reviewer','claude-opus-4-6',0,1000,100,0,0,0.0075);
INSERT INTO "spend" VALUES(5,1.79860168553848242764e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(6,1.79860168702025413514e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(7,1.79860168834081387513e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(8,1.79860168914733433722e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(9,1.7986016902645075321e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(10,1798601691.19926,'paid-runaway',4,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(11,1.79860169198915410045e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(12,1.7986016932912094593e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(13,1.79860169458945250509e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(14,1.79860169577131628988e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(15,1.79859449585521721836e+09,'paid',1,'builder',NULL,0,0,0,0,0,0.001);
INSERT INTO "spend" VALUES(16,1.7985908959277894497e+09,'paid',1,'builder',NULL,0,0,0,0,0,0.001);
INSERT INTO "spend" VALUES(17,1.79858729597023320198e+09,'paid',1,'builder',NULL,0,0,0,0,0,0.001);
INSERT INTO "spend" VALUES(18,1.79858369602950334551e+09,'paid',1,'builder',NULL,0,0,0,0,0,0.001);
INSERT INTO "spend" VALUES(19,1.79858009616952919961e+09,'paid',1,'builder',NULL,0,0,0,0,0,0.001);
INSERT INTO "spend" VALUES(20,1798576496.25142,'paid',1,'builder',NULL,0,0,0,0,0,0.001);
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
    );
INSERT INTO "tasks" VALUES(1,'paid','{"name": "paid", "branch": "paid", "prompt": "RUN: touch a b && rm b\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": ["reviewer"], "review_model": "claude-opus-4-6", "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860167194975161548e+09,1.79860165493003535275e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',0,'277424fe9602','main','25d6b8189a964b1417b3c587806e9f9600b4de35','25d6b8189a964b1417b3c587806e9f9600b4de35','/tmp/sandbox/app-paid',1,1,1,29638,'2ad9783b-4a96-432e-a2a5-d03b92a6a19b','/tmp/sandbox/home/.claude/projects/-tmp-sv-f32kh7-z-app-paid/2ad9783b-4a96-432e-a2a5-d03b92a6a19b.jsonl','All good.',NULL,0,'a738058ff572e164686513f0aac9c2f7a6d15a6f',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,0.0195,9.30362534523010253906e+00,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(2,'unmeasured','{"name": "unmeasured", "branch": "unmeasured", "prompt": "Do unmeasured.", "model": null, "effort": null, "runtime": "mine", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": 1.0, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','may not run, as it has a spending limit and mine reports no usage',1.79860165505809116359e+09,1.7986016549683845043e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',1,'277424fe9602','main','25d6b8189a964b1417b3c587806e9f9600b4de35',NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,1,0);
INSERT INTO "tasks" VALUES(3,'paid-runaway','{"name": "paid-runaway", "branch": "paid-runaway", "prompt": "RUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\n", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": 0.03, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','stopped','the budget of paid-runaway ($0.030 of $0.030) is spent',1.79860169577300977707e+09,1.79860167927213358881e+09,'[]',0,NULL,0,NULL,'',2,'eb68dd40585a','main','25d6b8189a964b1417b3c587806e9f9600b4de35','25d6b8189a964b1417b3c587806e9f9600b4de35','/tmp/sandbox/app-paid-runaway',1,1,1,23215,'021d1a9a-9ce7-4fbe-8e37-27da41a70aab','/tmp/sandbox/home/.claude/projects/-tmp-sv-f32kh7-z-app-paid-runaway/021d1a9a-9ce7-4fbe-8e37-27da41a70aab.jsonl',NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,2.99999999999999954203e-02,1.34645891189575195312e+01,0,0,0,0,0.0,1,0);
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
INSERT INTO "sqlite_sequence" VALUES('tasks',3);
INSERT INTO "sqlite_sequence" VALUES('messages',4);
INSERT INTO "sqlite_sequence" VALUES('runs',4);
COMMIT;
