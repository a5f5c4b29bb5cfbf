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
INSERT INTO "events" VALUES(1,1.7986016647478356361e+09,'paid','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(2,1.798601664748775959e+09,'unmeasured','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(3,1.79860166497292876244e+09,'unmeasured','keeper','state','waiting: may not run, as it has a spending limit and mine reports no usage','{"state": "waiting"}');
INSERT INTO "events" VALUES(4,1.7986016649738717079e+09,'unmeasured','keeper','inbox','#1 unmeasured: may not run, as it has a spending limit and mine reports no usage','{"topic": "unmeasured"}');
INSERT INTO "events" VALUES(5,1.79860166503472542766e+09,'paid','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(6,1.79860166797534704206e+09,'paid','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(7,1.79860167076189732555e+09,'paid','task:paid','tool','touch a b && rm b','{"tool": "Bash"}');
INSERT INTO "events" VALUES(8,1.79860167412826037411e+09,'paid','gatekeeper','permission','allow: touch a b && rm b (the gatekeeper allowed it)','{"decision": "allow", "tool": "Bash", "reason": "the gatekeeper allowed it"}');
INSERT INTO "events" VALUES(9,1.79860167662936592104e+09,'paid','task:paid','reply','All good.
OUTCOME: done','{"run": 1}');
INSERT INTO "events" VALUES(10,1.79860167663269710546e+09,'paid','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(11,1.79860168307464694976e+09,'paid','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(12,1.79860169245277214046e+09,'paid-runaway','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(13,1.79860169259587168687e+09,'paid-runaway','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(14,1.79860169474110507962e+09,'paid-runaway','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(15,1.79860169839697861668e+09,'paid-runaway','task:paid-runaway','tool','ls','{"tool": "Bash"}');
INSERT INTO "events" VALUES(16,1.79860169975596928589e+09,'paid-runaway','task:paid-runaway','tool','ls','{"tool": "Bash"}');
INSERT INTO "events" VALUES(17,1.79860170040798044203e+09,'paid-runaway','task:paid-runaway','tool','ls','{"tool": "Bash"}');
INSERT INTO "events" VALUES(18,1.79860170168601179118e+09,'paid-runaway','task:paid-runaway','tool','ls','{"tool": "Bash"}');
INSERT INTO "events" VALUES(19,1.79860170320644021033e+09,'paid-runaway','task:paid-runaway','tool','ls','{"tool": "Bash"}');
INSERT INTO "events" VALUES(20,1.798601704011849165e+09,'paid-runaway','task:paid-runaway','tool','ls','{"tool": "Bash"}');
INSERT INTO "events" VALUES(21,1.79860170487178301808e+09,'paid-runaway','task:paid-runaway','tool','ls','{"tool": "Bash"}');
INSERT INTO "events" VALUES(22,1.79860170569119811063e+09,'paid-runaway','task:paid-runaway','tool','ls','{"tool": "Bash"}');
INSERT INTO "events" VALUES(23,1.79860170657729291914e+09,'paid-runaway','task:paid-runaway','tool','ls','{"tool": "Bash"}');
INSERT INTO "events" VALUES(24,1.79860170665720558169e+09,'paid-runaway','keeper','inbox','#2 warning: Over 80% of the budget of paid-runaway ($0.027 of $0.030) is spent.','{"topic": "warning"}');
INSERT INTO "events" VALUES(25,1.79860170734803986544e+09,'paid-runaway','task:paid-runaway','tool','ls','{"tool": "Bash"}');
INSERT INTO "events" VALUES(26,1.79860170748791122442e+09,'paid-runaway','keeper','state','stopped: the budget of paid-runaway ($0.030 of $0.030) is spent','{"state": "stopped"}');
INSERT INTO "events" VALUES(27,1.79860170748860526083e+09,'paid-runaway','keeper','inbox','#3 budget: Stopped, as the budget of paid-runaway ($0.030 of $0.030) is spent. Its work is kept.','{"topic": "budget"}');
INSERT INTO "events" VALUES(28,1.79860170816110181805e+09,NULL,'keeper','inbox','#4 alert: Nothing new starts, as the last hour cost $0.050, and the usual hour costs $0.001.','{"topic": "alert"}');
CREATE TABLE facts (key TEXT PRIMARY KEY, value JSON NOT NULL);
INSERT INTO "facts" VALUES('identity','["96c823602e49481a"]');
INSERT INTO "facts" VALUES('settings_files','[{"tasks.conf": "1798601657988002960 307"}]');
INSERT INTO "facts" VALUES('billing','[null]');
INSERT INTO "facts" VALUES('settings','[{"max_parallel": 12, "stagger": 0.0, "gatekeeper": "mock-allow", "worktrees": null, "merge_strategy": "merge", "merge_batch": 32, "push": false, "max_checks": null, "cluster": null, "cluster_files": [], "daily_budget": null, "spend_breaker": 4.0, "max_depth": 2, "max_children": 8, "stall_after": 600.0, "notify": null, "wait_for_reset": false}]');
INSERT INTO "facts" VALUES('runtimes','[{"mine": "ls"}]');
INSERT INTO "facts" VALUES('runtime_variables','[{}]');
INSERT INTO "facts" VALUES('defaults','[{"model": "sonnet"}]');
INSERT INTO "facts" VALUES('sources:1','[{"model": "tasks.conf", "review": "tasks.conf", "review_model": "tasks.conf"}]');
INSERT INTO "facts" VALUES('sources:2','[{"model": "tasks.conf", "runtime": "tasks.conf", "budget": "tasks.conf"}]');
INSERT INTO "facts" VALUES('common','["/tmp/sandbox/app/.git"]');
INSERT INTO "facts" VALUES('restarts:1','[0]');
INSERT INTO "facts" VALUES('unclear_reply:1','[null]');
INSERT INTO "facts" VALUES('owners_files:1','[{}]');
INSERT INTO "facts" VALUES('hand_in:1','[{"resumed": null}]');
INSERT INTO "facts" VALUES('handed_in:1','["2ed6780bcf085d15d2708efd25ba1544b1e5b54b"]');
INSERT INTO "facts" VALUES('weakened_tests:1','[[]]');
INSERT INTO "facts" VALUES('plan_only:1','[false]');
INSERT INTO "facts" VALUES('sync_conflicts:1','[false]');
INSERT INTO "facts" VALUES('root','["/tmp/sandbox/app"]');
INSERT INTO "facts" VALUES('sources:3','[{"model": "tasks.conf", "budget": "add"}]');
INSERT INTO "facts" VALUES('trusted','[true]');
INSERT INTO "facts" VALUES('warned:3','[[0.03, 0]]');
INSERT INTO "facts" VALUES('spool','[["4.4524.json 1798601707736864348"]]');
INSERT INTO "facts" VALUES('breaker','[1798601708.1324863]');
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
INSERT INTO "messages" VALUES(1,1.79860166497370290751e+09,2,'keeper','human','unmeasured','may not run, as it has a spending limit and mine reports no usage','open',1,NULL,1,NULL,'','{}');
INSERT INTO "messages" VALUES(2,1.79860170665709233287e+09,3,'keeper','human','warning','Over 80% of the budget of paid-runaway ($0.027 of $0.030) is spent.','closed',1,NULL,1,NULL,'','{}');
INSERT INTO "messages" VALUES(3,1.79860170748850178717e+09,3,'keeper','human','budget','Stopped, as the budget of paid-runaway ($0.030 of $0.030) is spent. Its work is kept.','open',1,NULL,1,NULL,'','{"gates": false, "of": "paid-runaway"}');
INSERT INTO "messages" VALUES(4,1798601708.16096,NULL,'keeper','human','alert','Nothing new starts, as the last hour cost $0.050, and the usual hour costs $0.001.','open',1,NULL,1,NULL,'','{}');
CREATE TABLE meters (
        task_id INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
        name TEXT NOT NULL,
        reading JSON NOT NULL,
        PRIMARY KEY (task_id, name)
    );
INSERT INTO "meters" VALUES(1,'msg_1734f992b85842a8bd671119','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(1,'msg_bcd649662d584a7ba3494af6','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(1,'1 requests','[[[2000, 200, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(1,'1 total 1007a852-545e-4b66-ab80-6c381f62b0e3','[[[0, 0, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(1,'1 totals','[[[0, 0, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(1,'1 booked','[[[2000, 200, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(1,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-paid/1007a852-545e-4b66-ab80-6c381f62b0e3.jsonl','[177504]');
INSERT INTO "meters" VALUES(1,'3 total 2fe2b16a-3e57-4827-ac93-632f81474f27','[[[1000, 100, 0, 0], 0.0075]]');
INSERT INTO "meters" VALUES(1,'3 totals','[[[1000, 100, 0, 0], 0.0075]]');
INSERT INTO "meters" VALUES(1,'3 booked','[[[1000, 100, 0, 0], 0.0075]]');
INSERT INTO "meters" VALUES(1,'/tmp/sandbox/app/.git/supervisor/runs/3/output','[6067]');
INSERT INTO "meters" VALUES(3,'msg_b8ea80709ad94e36a53a117c','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'msg_8ac470e3405c48ad97133aa1','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'msg_2a8bf46020d847bc88dd9b5c','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'msg_7c2de01c9600495b974d4004','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'msg_766fa5073bd54dc6979d1f8e','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'msg_1754b3d5517149f3b6b75a8b','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'msg_7b8ead986f0948e4812cd1d7','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'msg_abc34f8a851342108e3ff55d','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'msg_8d254b30632f4fc99af8d77e','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'msg_faf5776b50b648ebb1fe4483','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'4 requests','[[[10000, 1000, 0, 0], 0.029999999999999995]]');
INSERT INTO "meters" VALUES(3,'4 booked','[[[10000, 1000, 0, 0], 0.029999999999999995]]');
INSERT INTO "meters" VALUES(3,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-paid-runaway/9ad0a36a-65b1-498a-a30b-03b17a4fe3ea.jsonl','[217508]');
INSERT INTO "meters" VALUES(3,'4 total 9ad0a36a-65b1-498a-a30b-03b17a4fe3ea','[[[0, 0, 0, 0], 0.029999999999999995]]');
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
INSERT INTO "runs" VALUES(1,1,'agent',1.79860166539277911181e+09,0,'08d8a4ea8638','claude','sonnet',NULL,0,0,'',32303,'/tmp/sandbox/tmux-0/default',32299,'%0',1.79860167572016358371e+09,0,'[]',NULL,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-paid/1007a852-545e-4b66-ab80-6c381f62b0e3.jsonl',0,0,NULL,NULL,0,'',0.006);
INSERT INTO "runs" VALUES(2,1,'commit',1.79860167699980497361e+09,1,'08d8a4ea8638','claude',NULL,NULL,0,0,'58e2ceb7',1075,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860167800608062747e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(3,1,'review',1.79860167856118512152e+09,1,'08d8a4ea8638','claude','claude-opus-4-6','reviewer',0,0,'2ed6780bcf085d15d2708efd25ba1544b1e5b54b reviewer 0',1215,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.7986016826745789051e+09,0,1,'reviewer, approved: ',0.0075);
INSERT INTO "runs" VALUES(4,3,'agent',1.79860169289045262333e+09,0,'3cbbc41c9a6f','claude','sonnet',NULL,0,0,'',2822,'/tmp/sandbox/tmux-0/default',32299,'%1',1.79860170734766268733e+09,1,'["toolu_9ebb656cf1b1459fbfdaabe5 0d2c4ffe7ce87286"]',NULL,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-paid-runaway/9ad0a36a-65b1-498a-a30b-03b17a4fe3ea.jsonl',1,0,NULL,NULL,0,'',2.99999999999999954203e-02);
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
INSERT INTO "spend" VALUES(1,1.79860167343893527979e+09,'paid',1,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(2,1.79860167409266543392e+09,'paid',1,'gatekeeper','mock-allow',0,1000,100,0,0,0.006);
INSERT INTO "spend" VALUES(3,1.79860167578739213942e+09,'paid',1,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.0);
INSERT INTO "spend" VALUES(4,1.79860167597626376158e+09,'paid',1,'builder','claude-sonnet-5-6',0,0,0,0,0,0.003);
INSERT INTO "spend" VALUES(5,1.79860168257056689264e+09,'paid',3,'reviewer','claude-opus-4-6',0,1000,100,0,0,0.0075);
INSERT INTO "spend" VALUES(6,1.79860169861368489265e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(7,1.79860169979756808278e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(8,1.79860170057655858986e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(9,1.7986017017861788273e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(10,1.7986017033530483246e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(11,1.79860170405934715275e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(12,1.79860170490677428239e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(13,1.79860170584404397003e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(14,1.79860170665554070477e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(15,1.79860170746914887433e+09,'paid-runaway',4,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(16,1.79859450753977656361e+09,'paid',1,'builder',NULL,0,0,0,0,0,0.001);
INSERT INTO "spend" VALUES(17,1.79859090772222161291e+09,'paid',1,'builder',NULL,0,0,0,0,0,0.001);
INSERT INTO "spend" VALUES(18,1.7985873077707433701e+09,'paid',1,'builder',NULL,0,0,0,0,0,0.001);
INSERT INTO "spend" VALUES(19,1.79858370783710813526e+09,'paid',1,'builder',NULL,0,0,0,0,0,0.001);
INSERT INTO "spend" VALUES(20,1.79858010786883473395e+09,'paid',1,'builder',NULL,0,0,0,0,0,0.001);
INSERT INTO "spend" VALUES(21,1.79857650789241957662e+09,'paid',1,'builder',NULL,0,0,0,0,0,0.001);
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
INSERT INTO "tasks" VALUES(1,'paid','{"name": "paid", "branch": "paid", "prompt": "RUN: touch a b && rm b\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": ["reviewer"], "review_model": "claude-opus-4-6", "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860168307463145253e+09,1.79860166474043536182e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',0,'08d8a4ea8638','main','67249134be3bf6f43e5a4ff9896363d0cfacfd92','67249134be3bf6f43e5a4ff9896363d0cfacfd92','/tmp/sandbox/app-paid',1,1,1,29460,'1007a852-545e-4b66-ab80-6c381f62b0e3','/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-paid/1007a852-545e-4b66-ab80-6c381f62b0e3.jsonl','All good.',NULL,0,'2ed6780bcf085d15d2708efd25ba1544b1e5b54b',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,0.0195,8.65735101699829101562e+00,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(2,'unmeasured','{"name": "unmeasured", "branch": "unmeasured", "prompt": "Do unmeasured.", "model": null, "effort": null, "runtime": "mine", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": 1.0, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','may not run, as it has a spending limit and mine reports no usage',1.79860166497290205949e+09,1.7986016647485396862e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',1,'08d8a4ea8638','main','67249134be3bf6f43e5a4ff9896363d0cfacfd92',NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,1,0,NULL);
INSERT INTO "tasks" VALUES(3,'paid-runaway','{"name": "paid-runaway", "branch": "paid-runaway", "prompt": "RUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\nRUN: ls\n", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": 0.03, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','stopped','the budget of paid-runaway ($0.030 of $0.030) is spent',1.7986017074878981113e+09,1.79860169245043444632e+09,'[]',0,NULL,0,NULL,'',2,'3cbbc41c9a6f','main','67249134be3bf6f43e5a4ff9896363d0cfacfd92','67249134be3bf6f43e5a4ff9896363d0cfacfd92','/tmp/sandbox/app-paid-runaway',1,1,1,23404,'9ad0a36a-65b1-498a-a30b-03b17a4fe3ea','/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-paid-runaway/9ad0a36a-65b1-498a-a30b-03b17a4fe3ea.jsonl',NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,2.99999999999999954203e-02,1.27468073368072509765e+01,0,0,0,0,0.0,1,0,NULL);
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
