PRAGMA user_version = 1;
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
INSERT INTO "events" VALUES(1,1.79860067964031720161e+09,'paid','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(2,1.79860067964098453525e+09,'unmeasured','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(3,1.79860067970221614835e+09,'unmeasured','keeper','state','waiting: is held, as it has a spending limit and mine reports no usage','{"state": "waiting"}');
INSERT INTO "events" VALUES(4,1.79860067970306396483e+09,'unmeasured','keeper','inbox','#1 unmeasured: is held, as it has a spending limit and mine reports no usage','{"topic": "unmeasured"}');
INSERT INTO "events" VALUES(5,1.79860067970478391648e+09,'paid','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(6,1.79860068137197875969e+09,'paid','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(7,1.79860068355554604535e+09,'paid','task:paid','tool','touch a b && rm b','{"tool": "Bash"}');
INSERT INTO "events" VALUES(8,1.79860068654198217391e+09,'paid','gatekeeper','permission','allow: touch a b && rm b (the gatekeeper allowed it)','{"decision": "allow", "tool": "Bash", "reason": "the gatekeeper allowed it"}');
INSERT INTO "events" VALUES(9,1.79860068784899139408e+09,'paid','task:paid','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(10,1.79860068784957933423e+09,'paid','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(11,1.79860069238678240777e+09,'paid','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(12,1.7986006959917888641e+09,'paid-runaway','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(13,1.79860069608402037624e+09,'paid-runaway','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(14,1.79860069805525851251e+09,'paid-runaway','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(15,1.7986007005861322879e+09,'paid-runaway','task:paid-runaway','tool','ls','{"tool": "Bash"}');
INSERT INTO "events" VALUES(16,1.79860070174607944489e+09,'paid-runaway','task:paid-runaway','tool','ls','{"tool": "Bash"}');
INSERT INTO "events" VALUES(17,1.79860070262296581266e+09,'paid-runaway','task:paid-runaway','tool','ls','{"tool": "Bash"}');
INSERT INTO "events" VALUES(18,1.7986007035588283539e+09,'paid-runaway','task:paid-runaway','tool','ls','{"tool": "Bash"}');
INSERT INTO "events" VALUES(19,1.79860070433635950088e+09,'paid-runaway','task:paid-runaway','tool','ls','{"tool": "Bash"}');
INSERT INTO "events" VALUES(20,1.79860070524824380878e+09,'paid-runaway','task:paid-runaway','tool','ls','{"tool": "Bash"}');
INSERT INTO "events" VALUES(21,1.79860070621955585477e+09,'paid-runaway','task:paid-runaway','tool','ls','{"tool": "Bash"}');
INSERT INTO "events" VALUES(22,1.79860070729564833639e+09,'paid-runaway','task:paid-runaway','tool','ls','{"tool": "Bash"}');
INSERT INTO "events" VALUES(23,1.79860070858911490435e+09,'paid-runaway','task:paid-runaway','tool','ls','{"tool": "Bash"}');
INSERT INTO "events" VALUES(24,1.79860070894000577922e+09,'paid-runaway','keeper','inbox','#2 warning: Over 80% of the budget of paid-runaway ($0.027 of $0.030) is spent.','{"topic": "warning"}');
INSERT INTO "events" VALUES(25,1.79860070989635920527e+09,'paid-runaway','task:paid-runaway','tool','ls','{"tool": "Bash"}');
INSERT INTO "events" VALUES(26,1.79860071026111769678e+09,'paid-runaway','keeper','state','stopped: the budget of paid-runaway ($0.030 of $0.030) is spent','{"state": "stopped"}');
INSERT INTO "events" VALUES(27,1.79860071026170516015e+09,'paid-runaway','keeper','inbox','#3 budget: Stopped, as the budget of paid-runaway ($0.030 of $0.030) is spent. Its work is kept.','{"topic": "budget"}');
INSERT INTO "events" VALUES(28,1.79860071055735778805e+09,NULL,'keeper','inbox','#4 alert: Nothing new starts, as the last hour cost $0.050, and the usual hour costs $0.001.','{"topic": "alert"}');
CREATE TABLE facts (key TEXT PRIMARY KEY, value JSON NOT NULL);
INSERT INTO "facts" VALUES('billing','[null]');
INSERT INTO "facts" VALUES('settings','[{"max_parallel": 12, "stagger": 0.0, "gatekeeper": "mock-allow", "worktrees": null, "merge_strategy": "merge", "daily_budget": null, "spend_breaker": 4.0, "max_depth": 2, "max_children": 8, "stall_after": 600.0, "notify": null, "wait_for_reset": false}]');
INSERT INTO "facts" VALUES('runtimes','[{"mine": "ls"}]');
INSERT INTO "facts" VALUES('defaults','[{"model": "sonnet"}]');
INSERT INTO "facts" VALUES('root','["/tmp/sandbox/app"]');
INSERT INTO "facts" VALUES('trusted','[true]');
INSERT INTO "facts" VALUES('warned:3','[[0.03, 0]]');
INSERT INTO "facts" VALUES('spool','[["4.5569.json 1798600710188834176"]]');
INSERT INTO "facts" VALUES('breaker','[1798600710.5554318]');
INSERT INTO "facts" VALUES('pause','[{"reason": "the last hour cost $0.050, and the usual hour costs $0.001", "until": null, "by_breaker": true}]');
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
INSERT INTO "messages" VALUES(1,1.79860067970289111134e+09,2,'keeper','human','unmeasured','is held, as it has a spending limit and mine reports no usage','open',1,NULL,1,NULL,'','{}');
INSERT INTO "messages" VALUES(2,1.79860070893988347046e+09,3,'keeper','human','warning','Over 80% of the budget of paid-runaway ($0.027 of $0.030) is spent.','closed',1,NULL,1,NULL,'','{}');
INSERT INTO "messages" VALUES(3,1.79860071026160454749e+09,3,'keeper','human','budget','Stopped, as the budget of paid-runaway ($0.030 of $0.030) is spent. Its work is kept.','open',1,NULL,1,NULL,'','{"gates": false, "of": "paid-runaway"}');
INSERT INTO "messages" VALUES(4,1.79860071055718636519e+09,NULL,'keeper','human','alert','Nothing new starts, as the last hour cost $0.050, and the usual hour costs $0.001.','open',1,NULL,1,NULL,'','{}');
CREATE TABLE meters (
        task_id INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
        name TEXT NOT NULL,
        reading JSON NOT NULL,
        PRIMARY KEY (task_id, name)
    );
INSERT INTO "meters" VALUES(1,'msg_64dbbf97e9a04879aa826c8a','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(1,'msg_1d75cfa1e593495899e9c580','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(1,'1 requests','[[[2000, 200, 0, 0], null]]');
INSERT INTO "meters" VALUES(1,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-paid/722f6559-184b-4825-8c3b-61c89aa635c6.jsonl','[175932]');
INSERT INTO "meters" VALUES(1,'1 total 722f6559-184b-4825-8c3b-61c89aa635c6','[[[0, 0, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(1,'1 totals','[[[0, 0, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(1,'1 booked','[[[2000, 200, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(1,'/tmp/sandbox/app/.git/supervisor/runs/3/output','[6067]');
INSERT INTO "meters" VALUES(1,'3 total 77b66c5d-679a-4289-8cbf-eca3f4d2f952','[[[1000, 100, 0, 0], 0.0075]]');
INSERT INTO "meters" VALUES(1,'3 totals','[[[1000, 100, 0, 0], 0.0075]]');
INSERT INTO "meters" VALUES(1,'3 booked','[[[1000, 100, 0, 0], 0.0075]]');
INSERT INTO "meters" VALUES(3,'msg_5d8cb1f0ba074ba0a06ff5e0','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'msg_561caa09b56f40538f8d1662','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'msg_dd50fcbf3c02450ea09c6e8e','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'msg_ca0386af12064362aec97340','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'msg_98945ba943b348f487f02075','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'msg_5423699c80a04fc59388786f','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'msg_8cb06d05b2ec4fd588184562','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'msg_4774c14601534f5a9d96bbfb','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'msg_b94038974931429b81e95db7','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-paid-runaway/1d30ec2b-3919-4bd5-af9a-92ab78f79891.jsonl','[216103]');
INSERT INTO "meters" VALUES(3,'msg_869db105914a4cdb8968146b','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'4 requests','[[[10000, 1000, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'4 total 1d30ec2b-3919-4bd5-af9a-92ab78f79891','[[[0, 0, 0, 0], 0.029999999999999995]]');
INSERT INTO "meters" VALUES(3,'4 totals','[[[0, 0, 0, 0], 0.029999999999999995]]');
INSERT INTO "meters" VALUES(3,'4 booked','[[[10000, 1000, 0, 0], 0.029999999999999995]]');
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
INSERT INTO "runs" VALUES(1,1,'agent',1.79860067987513589857e+09,0,'bab0b2e499eb','claude','sonnet',NULL,0,0,'',32299,'/tmp/sandbox/tmux-0/default',32296,'%0',1.79860068784836935997e+09,0,'[]',NULL,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-paid/722f6559-184b-4825-8c3b-61c89aa635c6.jsonl',0,0,NULL,NULL,0,'',0.006);
INSERT INTO "runs" VALUES(2,1,'commit',1.79860068807677507402e+09,1,'bab0b2e499eb','claude',NULL,NULL,0,0,'c08adca4',1191,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860068918252325063e+09,0,1,'committing the leftovers: passed',NULL);
INSERT INTO "runs" VALUES(3,1,'review',1.79860068936758542065e+09,1,'bab0b2e499eb','claude','claude-opus-4-6','reviewer',0,0,'864d3c588fa861f80ac1b812139efeb9bd1a514f reviewer 0',1347,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860069225737595555e+09,0,1,'reviewer, approved: ',0.0075);
INSERT INTO "runs" VALUES(4,3,'agent',1.79860069634656262395e+09,0,'0aa48117987c','claude','sonnet',NULL,0,0,'',3001,'/tmp/sandbox/tmux-0/default',32296,'%1',1.79860070989607882504e+09,1,'["toolu_49a14f00cd0f42b2b6d9c546 0d2c4ffe7ce87286"]',NULL,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-paid-runaway/1d30ec2b-3919-4bd5-af9a-92ab78f79891.jsonl',1,0,NULL,NULL,0,'',2.99999999999999954203e-02);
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
INSERT INTO "spend" VALUES(1,1.79860068513265228271e+09,'paid',1,'builder','claude-sonnet-5-6',0,1000,100,0,0,NULL);
INSERT INTO "spend" VALUES(2,1.79860068648885917659e+09,'paid',1,'gatekeeper','mock-allow',0,1000,100,0,0,0.006);
INSERT INTO "spend" VALUES(3,1.79860068695560431479e+09,'paid',1,'builder','claude-sonnet-5-6',0,0,0,0,0,0.003);
INSERT INTO "spend" VALUES(4,1.79860068789927434913e+09,'paid',1,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.0);
INSERT INTO "spend" VALUES(5,1.79860068819983339306e+09,'paid',1,'builder','claude-sonnet-5-6',0,0,0,0,0,0.003);
INSERT INTO "spend" VALUES(6,1.7986006922223641872e+09,'paid',3,'reviewer','claude-opus-4-6',0,1000,100,0,0,0.0075);
INSERT INTO "spend" VALUES(7,1.79860070073533749581e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,1000,100,0,0,NULL);
INSERT INTO "spend" VALUES(8,1.79860070086794400219e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,0,0,0,0,0.003);
INSERT INTO "spend" VALUES(9,1.79860070178673481936e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.0);
INSERT INTO "spend" VALUES(10,1.79860070205865430837e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,0,0,0,0,0.003);
INSERT INTO "spend" VALUES(11,1.79860070265641069408e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.0);
INSERT INTO "spend" VALUES(12,1.79860070291311740882e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,0,0,0,0,0.003);
INSERT INTO "spend" VALUES(13,1.79860070351686882972e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.0);
INSERT INTO "spend" VALUES(14,1.79860070385171198848e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,0,0,0,0,0.003);
INSERT INTO "spend" VALUES(15,1.79860070439270329479e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.0);
INSERT INTO "spend" VALUES(16,1.79860070469991445538e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,0,0,0,0,0.003);
INSERT INTO "spend" VALUES(17,1.79860070538893651961e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.0);
INSERT INTO "spend" VALUES(18,1798600705.64137,'paid-runaway',4,'builder','claude-sonnet-5-6',0,0,0,0,0,0.003);
INSERT INTO "spend" VALUES(19,1.7986007062828872204e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.0);
INSERT INTO "spend" VALUES(20,1.79860070660015153882e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,0,0,0,0,0.003);
INSERT INTO "spend" VALUES(21,1.7986007073433027268e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.0);
INSERT INTO "spend" VALUES(22,1.79860070765145683285e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,0,0,0,0,0.003);
INSERT INTO "spend" VALUES(23,1.79860070862558650973e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.0);
INSERT INTO "spend" VALUES(24,1.79860070889762806893e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,0,0,0,0,0.003);
INSERT INTO "spend" VALUES(25,1.79860070992043113709e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.0);
INSERT INTO "spend" VALUES(26,1.79860071022043418878e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,0,0,0,0,0.003);
INSERT INTO "spend" VALUES(27,1.79859351031640291211e+09,'paid',1,'builder',NULL,0,0,0,0,0,0.001);
INSERT INTO "spend" VALUES(28,1.79858991033700370788e+09,'paid',1,'builder',NULL,0,0,0,0,0,0.001);
INSERT INTO "spend" VALUES(29,1.79858631036886215215e+09,'paid',1,'builder',NULL,0,0,0,0,0,0.001);
INSERT INTO "spend" VALUES(30,1.7985827103941204548e+09,'paid',1,'builder',NULL,0,0,0,0,0,0.001);
INSERT INTO "spend" VALUES(31,1.79857911042270326613e+09,'paid',1,'builder',NULL,0,0,0,0,0,0.001);
INSERT INTO "spend" VALUES(32,1.79857551045236635205e+09,'paid',1,'builder',NULL,0,0,0,0,0,0.001);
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
INSERT INTO "tasks" VALUES(1,'paid','{"name": "paid", "branch": "paid", "prompt": "RUN: touch a b && rm b\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": false, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": ["reviewer"], "review_model": "claude-opus-4-6", "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860069238676667209e+09,1.79860067963821673394e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',0,'bab0b2e499eb','main','56b35ba11e86bf2a1af7e32489f685f2a7502206','56b35ba11e86bf2a1af7e32489f685f2a7502206','/tmp/sandbox/app-paid',1,1,1,24638,'722f6559-184b-4825-8c3b-61c89aa635c6','/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-paid/722f6559-184b-4825-8c3b-61c89aa635c6.jsonl','All good.',NULL,0,'864d3c588fa861f80ac1b812139efeb9bd1a514f',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,0.0195,6.4776020050048828125e+00,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(2,'unmeasured','{"name": "unmeasured", "branch": "unmeasured", "prompt": "Do unmeasured.", "model": null, "effort": null, "runtime": "mine", "mode": "normal", "permissions": "acceptEdits", "headless": false, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": 1.0, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','is held, as it has a spending limit and mine reports no usage',1.79860067970218682293e+09,1.79860067964085316655e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',1,'bab0b2e499eb','main','56b35ba11e86bf2a1af7e32489f685f2a7502206',NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,1,0);
INSERT INTO "tasks" VALUES(3,'paid-runaway','{"name": "paid-runaway", "branch": "paid-runaway", "prompt": "RUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\n", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": false, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": 0.03, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','stopped','the budget of paid-runaway ($0.030 of $0.030) is spent',1.79860071026110529901e+09,1.7986006959638404846e+09,'[]',0,NULL,0,NULL,'',2,'0aa48117987c','main','56b35ba11e86bf2a1af7e32489f685f2a7502206','56b35ba11e86bf2a1af7e32489f685f2a7502206','/tmp/sandbox/app-paid-runaway',1,1,1,26305,'1d30ec2b-3919-4bd5-af9a-92ab78f79891','/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-paid-runaway/1d30ec2b-3919-4bd5-af9a-92ab78f79891.jsonl',NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,2.99999999999999954203e-02,1.22058613300323486332e+01,0,0,0,0,0.0,1,0);
CREATE INDEX runs_by_task ON runs (task_id);
CREATE INDEX live_runs ON runs (id) WHERE ended IS NULL;
CREATE INDEX messages_by_task ON messages (task_id);
CREATE INDEX open_messages ON messages (id) WHERE state != 'closed';
CREATE INDEX events_by_task ON events (task, id);
CREATE INDEX spend_by_time ON spend (at);
CREATE INDEX spend_by_run ON spend (run_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('tasks',3);
INSERT INTO "sqlite_sequence" VALUES('messages',4);
INSERT INTO "sqlite_sequence" VALUES('runs',4);
COMMIT;
