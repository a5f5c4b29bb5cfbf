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
INSERT INTO "events" VALUES(1,1.79831716398855853081e+09,'finished','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(2,1.79831716398978686335e+09,'merged','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(3,1.79831716399058365819e+09,'cleaned','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(4,1.79831716399125576019e+09,'plan','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(5,1.79831716399190521234e+09,'milestone','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(6,1.79831716399248671533e+09,'blocked','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(7,1.7983171639930393696e+09,'failed','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(8,1.79831716399364233017e+09,'asking','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(9,1.79831716399420356755e+09,'rule','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(10,1.79831716401360440253e+09,'finished','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(11,1.7983171640151116848e+09,'merged','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(12,1.79831716401557326319e+09,'cleaned','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(13,1.7983171640164523125e+09,'milestone','keeper','state','blocked: waits for blocked','{"state": "blocked"}');
INSERT INTO "events" VALUES(14,1.79831716401690530778e+09,'blocked','keeper','state','blocked: waits for plan','{"state": "blocked"}');
INSERT INTO "events" VALUES(15,1.798317164026207447e+09,'rule','keeper','state','draft: does nothing until `supervisor approve rule`','{"state": "draft"}');
INSERT INTO "events" VALUES(16,1.79831716402778029446e+09,'rule','keeper','inbox','#1 approval: A standing rule would start an agent every 1h, at most 1 an hour: Do rule.','{"topic": "approval"}');
INSERT INTO "events" VALUES(17,1.79831716473511552811e+09,'merged','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(18,1.79831716505799674987e+09,'merged','task:merged','tool','Write /tmp/sandbox/app-merged/m','{"tool": "Write"}');
INSERT INTO "events" VALUES(19,1798317165.11149,'finished','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(20,1.79831716594753694528e+09,'cleaned','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(21,1.79831716595177626611e+09,'finished','task:finished','tool','touch a b && rm b','{"tool": "Bash"}');
INSERT INTO "events" VALUES(22,1.79831716606793236734e+09,'cleaned','task:cleaned','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(23,1.79831716606897783284e+09,'cleaned','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(24,1.79831716607536935804e+09,'merged','task:merged','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(25,1.79831716607614660262e+09,'merged','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(26,1.79831716640010905268e+09,'cleaned','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(27,1.79831716641108798975e+09,'plan','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(28,1.7983171667397763729e+09,'merged','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(29,1.79831716675180220601e+09,'failed','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(30,1.79831716703757739069e+09,'finished','gatekeeper','permission','allow: touch a b && rm b (the gatekeeper allowed it)','{"decision": "allow", "tool": "Bash", "reason": "the gatekeeper allowed it"}');
INSERT INTO "events" VALUES(31,1.79831716705982756613e+09,'plan','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(32,1.79831716777460455893e+09,'failed','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(33,1.79831716803590774536e+09,'merged','keeper','state','merged: merged into main as 28d72fa68','{"state": "merged"}');
INSERT INTO "events" VALUES(34,1.79831716811099433898e+09,'plan','task:plan','reply','First think.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(35,1.79831716811187481883e+09,'plan','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(36,1.79831716811697316172e+09,'finished','task:finished','reply','All good.
OUTCOME: done
LEARNING: Café needs its accent.','{}');
INSERT INTO "events" VALUES(37,1.79831716811839699746e+09,'finished','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(38,1.79831716814551639555e+09,'plan','keeper','state','waiting: has a plan for you: First think.','{"state": "waiting"}');
INSERT INTO "events" VALUES(39,1.79831716814692378039e+09,'plan','keeper','inbox','#2 plan: First think.','{"topic": "plan"}');
INSERT INTO "events" VALUES(40,1.79831716816806507115e+09,'asking','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(41,1.79831716825030970578e+09,'failed','task:failed','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(42,1.79831716825117754934e+09,'failed','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(43,1.79831716863748955733e+09,'asking','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(44,1798317168.92256,'failed','keeper','rejected','round 1 of 1: failed its check','{}');
INSERT INTO "events" VALUES(45,1.79831716892290806777e+09,'failed','keeper','message','Your work does not pass its check yet. Fix the cause, not the check, then commit and give your outcome again.

`false` failed (exit 1)','{"note": true}');
INSERT INTO "events" VALUES(46,1.79831716892324495311e+09,'failed','keeper','state','failed: failed its check, after 1 round','{"state": "failed"}');
INSERT INTO "events" VALUES(47,1.79831716892380380629e+09,'failed','keeper','inbox','#4 failure: failed its check, after 1 round `false` failed (exit 1)','{"topic": "failure"}');
INSERT INTO "events" VALUES(48,1.79831716911358857158e+09,'asking','task:asking','reply','Which one?
OUTCOME: blocked','{}');
INSERT INTO "events" VALUES(49,1.79831716911453461647e+09,'asking','keeper','state','waiting: is blocked: Which one?','{"state": "waiting"}');
INSERT INTO "events" VALUES(50,1.79831716911522650715e+09,'asking','keeper','inbox','#5 question: is blocked: Which one? Which one?','{"topic": "question"}');
INSERT INTO "events" VALUES(51,1.79831716973286414142e+09,'finished','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(52,1.79831717028036737436e+09,'later','human','state','draft: on the board, and not started','{"state": "draft"}');
INSERT INTO "events" VALUES(53,1.79831717065055656434e+09,'blocked','human','message','#6 human to blocked: Not yet delivered.','{"message": 6, "thread": 6, "priority": "low"}');
INSERT INTO "events" VALUES(54,1.79831717109774661062e+09,'cleaned','human','cleaned','cleaned','{"snapshot": 1, "too_large": {}}');
CREATE TABLE facts (key TEXT PRIMARY KEY, value JSON NOT NULL);
INSERT INTO "facts" VALUES('identity','["fa2ff5554d3e23ec"]');
INSERT INTO "facts" VALUES('billing','[null]');
INSERT INTO "facts" VALUES('settings','[{"max_parallel": 3, "stagger": 0.0, "gatekeeper": "mock-allow", "worktrees": null, "merge_strategy": "merge", "daily_budget": null, "spend_breaker": null, "max_depth": 2, "max_children": 8, "stall_after": 600.0, "notify": null, "wait_for_reset": false}]');
INSERT INTO "facts" VALUES('runtimes','[{}]');
INSERT INTO "facts" VALUES('runtime_variables','[{}]');
INSERT INTO "facts" VALUES('defaults','[{"model": "sonnet"}]');
INSERT INTO "facts" VALUES('rule:9','[{"last": 0.0, "cursor": 0, "pending": [], "fired": [], "count": 0, "asked": "rule-5c7c1e9a"}]');
INSERT INTO "facts" VALUES('restarts:3','[0]');
INSERT INTO "facts" VALUES('restarts:2','[0]');
INSERT INTO "facts" VALUES('owners_files:3','[{}]');
INSERT INTO "facts" VALUES('owners_files:2','[{}]');
INSERT INTO "facts" VALUES('hand_in:3','[{"resumed": null}]');
INSERT INTO "facts" VALUES('weakened_tests:3','[[]]');
INSERT INTO "facts" VALUES('hand_in:2','[{"resumed": null}]');
INSERT INTO "facts" VALUES('weakened_tests:2','[[]]');
INSERT INTO "facts" VALUES('landing:2:247f6581b9ed2851aa87cff883d0ee343c377733','[["28d72fa682e792685381136f4922b066d1bb4383"]]');
INSERT INTO "facts" VALUES('made_on:28d72fa682e792685381136f4922b066d1bb4383:2','["6739c4be2e13e4cd933d3900d5eaaa4019f8cf4e"]');
INSERT INTO "facts" VALUES('advancing:/tmp/sandbox/app','[null]');
INSERT INTO "facts" VALUES('merge_request:2','[{"message": null, "take": []}]');
INSERT INTO "facts" VALUES('undone:2','[false]');
INSERT INTO "facts" VALUES('landed_on:2','["main"]');
INSERT INTO "facts" VALUES('restarts:4','[0]');
INSERT INTO "facts" VALUES('restarts:1','[0]');
INSERT INTO "facts" VALUES('owners_files:1','[{}]');
INSERT INTO "facts" VALUES('restarts:7','[0]');
INSERT INTO "facts" VALUES('owners_files:7','[{}]');
INSERT INTO "facts" VALUES('weakened_tests:7','[[]]');
INSERT INTO "facts" VALUES('hand_in:1','[{"resumed": null}]');
INSERT INTO "facts" VALUES('weakened_tests:1','[[]]');
INSERT INTO "facts" VALUES('litter:7','[{}]');
INSERT INTO "facts" VALUES('hand_in:7','[null]');
INSERT INTO "facts" VALUES('spool','[["8.31802.json 1798317168898620089"]]');
INSERT INTO "facts" VALUES('changed_by_check:1','[[]]');
INSERT INTO "facts" VALUES('litter:1','[{}]');
INSERT INTO "facts" VALUES('root','["/tmp/sandbox/app"]');
INSERT INTO "facts" VALUES('tips_seen','[{"2 28d72fa682e792685381136f4922b066d1bb4383": "28d72fa682e792685381136f4922b066d1bb4383"}]');
INSERT INTO "facts" VALUES('removal:3','[{"step": "removed", "number": 1, "tip": "6739c4be2e13e4cd933d3900d5eaaa4019f8cf4e", "entry": "app-cleaned", "too_large": {}}]');
CREATE TABLE learnings (
        id INTEGER PRIMARY KEY,
        source TEXT NOT NULL,
        text TEXT NOT NULL,
        file TEXT,
        section TEXT,
        status TEXT NOT NULL DEFAULT 'new'
    );
INSERT INTO "learnings" VALUES(1,'finished','Café needs its accent.',NULL,NULL,'new');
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
INSERT INTO "messages" VALUES(1,1.79831716402749490742e+09,9,'keeper','human','approval','A standing rule would start an agent every 1h, at most 1 an hour:

Do rule.','open',1,NULL,1,NULL,'','{"draft": true}');
INSERT INTO "messages" VALUES(2,1.79831716814669561382e+09,4,'keeper','human','plan','First think.','open',1,NULL,1,NULL,'','{"subject": "plan-346ee2da"}');
INSERT INTO "messages" VALUES(3,1.79831716892299509047e+09,7,'keeper','agent','note','Your work does not pass its check yet. Fix the cause, not the check, then commit and give your outcome again.

`false` failed (exit 1)','open',1,NULL,0,NULL,'','{}');
INSERT INTO "messages" VALUES(4,1.79831716892372226717e+09,7,'keeper','human','failure','failed its check, after 1 round

`false` failed (exit 1)','open',1,NULL,1,NULL,'','{}');
INSERT INTO "messages" VALUES(5,1.79831716911503887174e+09,8,'keeper','human','question','is blocked: Which one?

Which one?','open',1,NULL,1,NULL,'','{}');
INSERT INTO "messages" VALUES(6,1.7983171706474049091e+09,6,'human','agent','note','Not yet delivered.','open',1,NULL,0,NULL,'','{}');
CREATE TABLE meters (
        task_id INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
        name TEXT NOT NULL,
        reading JSON NOT NULL,
        PRIMARY KEY (task_id, name)
    );
INSERT INTO "meters" VALUES(2,'msg_8045d607f5ca4248b3b0f518','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(2,'2 total 661e9b1d-7283-4d3b-835c-c5d3ee0f39c4','[[[2000, 200, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(2,'2 totals','[[[2000, 200, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(2,'2 booked','[[[2000, 200, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(2,'/tmp/sandbox/app/.git/supervisor/runs/2/output','[8819]');
INSERT INTO "meters" VALUES(1,'msg_eb1d1f840f8049e08a0e973c','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'msg_1a23356da6fb4914a4881b66','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'3 requests','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(3,'3 booked','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(3,'3 total a0606024-f31c-48ed-8e59-e3bb277e094d','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(3,'checkpoint a0606024-f31c-48ed-8e59-e3bb277e094d','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(3,'3 totals','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(3,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-cleaned/a0606024-f31c-48ed-8e59-e3bb277e094d.jsonl','[157159]');
INSERT INTO "meters" VALUES(3,'/tmp/sandbox/app/.git/supervisor/runs/3/output','[6919]');
INSERT INTO "meters" VALUES(2,'msg_886edf4cea92412fb6498013','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(2,'2 requests','[[[2000, 200, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(2,'checkpoint 661e9b1d-7283-4d3b-835c-c5d3ee0f39c4','[[[2000, 200, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(2,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-merged/661e9b1d-7283-4d3b-835c-c5d3ee0f39c4.jsonl','[162430]');
INSERT INTO "meters" VALUES(4,'msg_efd449c6fca34661a1199e78','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(4,'5 requests','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(4,'5 booked','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(1,'msg_f7184d99e5da4ee1bc48277d','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(1,'1 requests','[[[2000, 200, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(1,'1 booked','[[[2000, 200, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(1,'1 total 39a10b19-cf1f-4d13-ab01-f9c9feee9a34','[[[2000, 200, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(1,'1 totals','[[[2000, 200, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(1,'/tmp/sandbox/app/.git/supervisor/runs/1/output','[8823]');
INSERT INTO "meters" VALUES(4,'5 total 36ecf849-219d-443f-bce6-586f53f1f1a7','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(4,'5 totals','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(4,'/tmp/sandbox/app/.git/supervisor/runs/5/output','[6912]');
INSERT INTO "meters" VALUES(4,'checkpoint 36ecf849-219d-443f-bce6-586f53f1f1a7','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(4,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-plan/36ecf849-219d-443f-bce6-586f53f1f1a7.jsonl','[167560]');
INSERT INTO "meters" VALUES(1,'checkpoint 39a10b19-cf1f-4d13-ab01-f9c9feee9a34','[[[2000, 200, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(1,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-finished/39a10b19-cf1f-4d13-ab01-f9c9feee9a34.jsonl','[165544]');
INSERT INTO "meters" VALUES(7,'msg_6075415f3f534098bffa2154','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(7,'6 requests','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(7,'6 booked','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(7,'6 total a2ceb01d-21ca-41b4-84cc-08c4ce0fe1ae','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(7,'checkpoint a2ceb01d-21ca-41b4-84cc-08c4ce0fe1ae','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(7,'6 totals','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(7,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-failed/a2ceb01d-21ca-41b4-84cc-08c4ce0fe1ae.jsonl','[157309]');
INSERT INTO "meters" VALUES(7,'/tmp/sandbox/app/.git/supervisor/runs/6/output','[6917]');
INSERT INTO "meters" VALUES(8,'msg_6f5b22711afd4f1289ecbda2','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(8,'8 requests','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(8,'8 booked','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(8,'8 total d6eb8fd8-0e7a-4395-9a0e-1b38b637074d','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(8,'checkpoint d6eb8fd8-0e7a-4395-9a0e-1b38b637074d','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(8,'8 totals','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(8,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-asking/d6eb8fd8-0e7a-4395-9a0e-1b38b637074d.jsonl','[157355]');
INSERT INTO "meters" VALUES(8,'/tmp/sandbox/app/.git/supervisor/runs/8/output','[6925]');
INSERT INTO "meters" VALUES(1,'11 total 344c5818-9239-4fdf-aebd-7995b91592d4','[[[1000, 100, 0, 0], 0.0075]]');
INSERT INTO "meters" VALUES(1,'11 totals','[[[1000, 100, 0, 0], 0.0075]]');
INSERT INTO "meters" VALUES(1,'11 booked','[[[1000, 100, 0, 0], 0.0075]]');
INSERT INTO "meters" VALUES(1,'/tmp/sandbox/app/.git/supervisor/runs/11/output','[6072]');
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
INSERT INTO "runs" VALUES(1,1,'agent',1.7983171640838947296e+09,1,'c90000d90204','claude','sonnet',NULL,0,0,'',31319,NULL,NULL,NULL,1.79831716752285742755e+09,0,'[]',NULL,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-finished/39a10b19-cf1f-4d13-ab01-f9c9feee9a34.jsonl',0,0,1.79831716811639404293e+09,0,0,'',0.006);
INSERT INTO "runs" VALUES(2,2,'agent',1.7983171640858411789e+09,1,'c90000d90204','claude','sonnet',NULL,0,0,'',31321,NULL,NULL,NULL,1.79831716594635581969e+09,0,'[]',NULL,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-merged/661e9b1d-7283-4d3b-835c-c5d3ee0f39c4.jsonl',0,0,1.79831716607482361793e+09,0,0,'',0.006);
INSERT INTO "runs" VALUES(3,3,'agent',1.79831716408683657646e+09,1,'c90000d90204','claude','sonnet',NULL,0,0,'',31323,NULL,NULL,NULL,1.79831716595266151428e+09,0,'[]',NULL,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-cleaned/a0606024-f31c-48ed-8e59-e3bb277e094d.jsonl',0,0,1.79831716606729412081e+09,0,0,'',0.003);
INSERT INTO "runs" VALUES(4,2,'commit',1.79831716617416787146e+09,1,'c90000d90204','claude',NULL,NULL,0,0,'491f4430',31468,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79831716644409132007e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(5,4,'agent',1.79831716648721551894e+09,1,'c90000d90204','claude','sonnet','planner',0,0,'',31508,NULL,NULL,NULL,1.79831716742889618871e+09,0,'[]',NULL,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-plan/36ecf849-219d-443f-bce6-586f53f1f1a7.jsonl',0,0,1.79831716811040520664e+09,0,0,'',0.003);
INSERT INTO "runs" VALUES(6,7,'agent',1.79831716687153482436e+09,1,'c90000d90204','claude','sonnet',NULL,0,0,'',31571,NULL,NULL,NULL,1798317168.00117,0,'[]',NULL,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-failed/a2ceb01d-21ca-41b4-84cc-08c4ce0fe1ae.jsonl',0,0,1.79831716824961662291e+09,0,0,'',0.003);
INSERT INTO "runs" VALUES(7,1,'commit',1.79831716822420954703e+09,1,'c90000d90204','claude',NULL,NULL,0,0,'78dea282',31717,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79831716846826171873e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(8,8,'agent',1798317168.24535,1,'c90000d90204','claude','sonnet',NULL,0,0,'',31720,NULL,NULL,NULL,1.79831716893188524241e+09,0,'[]',NULL,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-asking/d6eb8fd8-0e7a-4395-9a0e-1b38b637074d.jsonl',0,0,1.79831716911273860933e+09,0,0,'',0.003);
INSERT INTO "runs" VALUES(9,7,'check',1.79831716854384517662e+09,1,'c90000d90204','claude',NULL,NULL,0,0,'',31762,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79831716879070043564e+09,1,0,'false: failed (exit 1)',NULL);
INSERT INTO "runs" VALUES(10,1,'check',1.79831716862459135052e+09,1,'c90000d90204','claude',NULL,NULL,0,0,'eb0629bb73243ecebecd9fd2b0db9ff229412dd9 ecca8989',31784,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79831716890918231013e+09,0,1,'test -e a: passed',NULL);
INSERT INTO "runs" VALUES(11,1,'review',1.79831716908886623381e+09,1,'c90000d90204','claude','claude-opus-4-6','reviewer',0,0,'eb0629bb73243ecebecd9fd2b0db9ff229412dd9 reviewer 0',31814,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.7983171696891672611e+09,0,1,'reviewer, approved: ',0.0075);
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
INSERT INTO "spend" VALUES(1,1.79831716592917537685e+09,'merged',2,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(2,1.7983171659313337803e+09,'merged',2,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(3,1.79831716597736191746e+09,'finished',1,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(4,1.79831716605160617824e+09,'cleaned',3,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(5,1.79831716701934337613e+09,'finished',1,'gatekeeper','mock-allow',0,1000,100,0,0,0.006);
INSERT INTO "spend" VALUES(6,1.79831716739083099362e+09,'plan',5,'planner','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(7,1.79831716746152544018e+09,'finished',1,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(8,1.79831716823461484908e+09,'failed',6,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(9,1798317169.10186,'asking',8,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(10,1.79831716968413686747e+09,'finished',11,'reviewer','claude-opus-4-6',0,1000,100,0,0,0.0075);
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
INSERT INTO "tasks" VALUES(1,'finished','{"name": "finished", "branch": "finished", "prompt": "RUN: touch a b && rm b\nSAY: All good.\\nOUTCOME: done\\nLEARNING: Caf\u00e9 needs its accent.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": true, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": "test -e a", "check_timeout": 1800.0, "review": ["reviewer"], "review_model": "claude-opus-4-6", "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": 5.0, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79831716973284816744e+09,1.79831716398513746261e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',0,'c90000d90204','main','6739c4be2e13e4cd933d3900d5eaaa4019f8cf4e','6739c4be2e13e4cd933d3900d5eaaa4019f8cf4e','/tmp/sandbox/app-finished',1,1,1,25374,'39a10b19-cf1f-4d13-ab01-f9c9feee9a34','/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-finished/39a10b19-cf1f-4d13-ab01-f9c9feee9a34.jsonl','All good.',NULL,0,'eb0629bb73243ecebecd9fd2b0db9ff229412dd9',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,0.0195,3.00690746307373046875e+00,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(2,'merged','{"name": "merged", "branch": "merged", "prompt": "WRITE: m | x\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": true, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "auto", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','merged','merged into main as 28d72fa68',1.79831716803588938713e+09,1.79831716398940277094e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',1,'c90000d90204','main','6739c4be2e13e4cd933d3900d5eaaa4019f8cf4e','6739c4be2e13e4cd933d3900d5eaaa4019f8cf4e','/tmp/sandbox/app-merged',1,1,1,22514,'661e9b1d-7283-4d3b-835c-c5d3ee0f39c4','/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-merged/661e9b1d-7283-4d3b-835c-c5d3ee0f39c4.jsonl','All good.',NULL,0,'247f6581b9ed2851aa87cff883d0ee343c377733',NULL,0,NULL,0,'247f6581b9ed2851aa87cff883d0ee343c377733','28d72fa682e792685381136f4922b066d1bb4383',NULL,'[]',NULL,NULL,0.006,1.34103703498840332031e+00,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(3,'cleaned','{"name": "cleaned", "branch": "cleaned", "prompt": "SAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": true, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79831716640009021761e+09,1.79831716399026036263e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',2,'c90000d90204','main','6739c4be2e13e4cd933d3900d5eaaa4019f8cf4e','6739c4be2e13e4cd933d3900d5eaaa4019f8cf4e','/tmp/sandbox/app-cleaned',1,1,1,24859,'a0606024-f31c-48ed-8e59-e3bb277e094d','/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-cleaned/a0606024-f31c-48ed-8e59-e3bb277e094d.jsonl','All good.',NULL,0,'6739c4be2e13e4cd933d3900d5eaaa4019f8cf4e',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,0.003,1.21438503265380859375e-01,0,0,0,0,0.0,0,1);
INSERT INTO "tasks" VALUES(4,'plan','{"name": "plan", "branch": "plan", "prompt": "SAY: First think.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "plan", "permissions": "acceptEdits", "headless": true, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": true, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','has a plan for you: First think.',1.79831716814549589155e+09,1.79831716399095869066e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',3,'c90000d90204','main','6739c4be2e13e4cd933d3900d5eaaa4019f8cf4e','6739c4be2e13e4cd933d3900d5eaaa4019f8cf4e','/tmp/sandbox/app-plan',1,1,1,29549,'36ecf849-219d-443f-bce6-586f53f1f1a7','/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-plan/36ecf849-219d-443f-bce6-586f53f1f1a7.jsonl','First think.','First think.',0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,0.003,1.05204820632934570312e+00,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(5,'milestone','{"name": "milestone", "branch": "milestone", "prompt": "", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": true, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": "Shared.", "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','blocked','waits for blocked',1.79831716401643753049e+09,1.79831716399159860604e+09,'["blocked"]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',4,'c90000d90204','main','6739c4be2e13e4cd933d3900d5eaaa4019f8cf4e',NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(6,'blocked','{"name": "blocked", "branch": "blocked", "prompt": "SAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": true, "base": null, "setup": null, "after": ["plan"], "parent": "milestone", "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','blocked','waits for plan',1.79831716401689028737e+09,1798317163.99226,'["plan"]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',5,'c90000d90204','main','6739c4be2e13e4cd933d3900d5eaaa4019f8cf4e',NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(7,'failed','{"name": "failed", "branch": "failed", "prompt": "SAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": true, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": "false", "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 1, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','failed','failed its check, after 1 round',1.79831716892323374744e+09,1.79831716399279689785e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',6,'c90000d90204','main','6739c4be2e13e4cd933d3900d5eaaa4019f8cf4e','6739c4be2e13e4cd933d3900d5eaaa4019f8cf4e','/tmp/sandbox/app-failed',1,1,1,27485,'a2ceb01d-21ca-41b4-84cc-08c4ce0fe1ae','/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-failed/a2ceb01d-21ca-41b4-84cc-08c4ce0fe1ae.jsonl','All good.',NULL,0,NULL,NULL,1,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,0.003,4.76570606231689453125e-01,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(8,'asking','{"name": "asking", "branch": "asking", "prompt": "SAY: Which one?\\nOUTCOME: blocked", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": true, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','is blocked: Which one?',1.79831716911451768873e+09,1.79831716399341750146e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',7,'c90000d90204','main','28d72fa682e792685381136f4922b066d1bb4383','28d72fa682e792685381136f4922b066d1bb4383','/tmp/sandbox/app-asking',1,1,1,29329,'d6eb8fd8-0e7a-4395-9a0e-1b38b637074d','/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-asking/d6eb8fd8-0e7a-4395-9a0e-1b38b637074d.jsonl','Which one?',NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,0.003,4.77046251296997070312e-01,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(9,'rule','{"name": "rule", "branch": "rule", "prompt": "Do rule.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": true, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": 3600.0, "on": null, "max_per_hour": 1, "watch": [], "max_interruptions": null, "screen": null}','draft','does nothing until `supervisor approve rule`',1.79831716402618098263e+09,1.79831716399394559856e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',8,'c90000d90204','main','6739c4be2e13e4cd933d3900d5eaaa4019f8cf4e',NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(10,'later','{"name": "later", "branch": "later", "prompt": "Later.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": false, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','draft','on the board, and not started',1.79831717027660822872e+09,1.79831717027660822872e+09,'[]',0,NULL,0,NULL,'',9,'','main','28d72fa682e792685381136f4922b066d1bb4383',NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,0,0);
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
INSERT INTO "sqlite_sequence" VALUES('tasks',10);
INSERT INTO "sqlite_sequence" VALUES('messages',6);
INSERT INTO "sqlite_sequence" VALUES('runs',11);
COMMIT;
