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
INSERT INTO "events" VALUES(1,1.7986006181253261566e+09,'lead','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(2,1.79860061817675137519e+09,'best','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(3,1.79860061817719984059e+09,'rule','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(4,1.79860061826770210261e+09,'lead','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(5,1.79860061826862788203e+09,'best','keeper','state','blocked: waits for its tries','{"state": "blocked"}');
INSERT INTO "events" VALUES(6,1.79860061828885626792e+09,'best-try1','keeper','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(7,1.79860061828933954237e+09,'best-try2','keeper','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(8,1.79860061830075454707e+09,'rule','keeper','state','draft: does nothing until `supervisor approve rule`','{"state": "draft"}');
INSERT INTO "events" VALUES(9,1.79860061830145263666e+09,'rule','keeper','inbox','#1 approval: A standing rule would start an agent on task-done, at most 2 an hour: SAY: All good.\nOUTCOME: done','{"topic": "approval"}');
INSERT INTO "events" VALUES(10,1.79860061841063189509e+09,'best-try1','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(11,1.79860061841127800942e+09,'best-try2','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(12,1.79860061932923126224e+09,'lead','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(13,1.79860061938719916342e+09,'best-try1','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(14,1.79860061948214554781e+09,'lead','task:lead','tool','supervisor add --name child --role builder Work.','{"tool": "Bash"}');
INSERT INTO "events" VALUES(15,1.79860061948309779165e+09,'best-try1','task:best-try1','tool','echo x > best','{"tool": "Bash"}');
INSERT INTO "events" VALUES(16,1.79860061966871070861e+09,'best-try2','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(17,1.7986006196698367596e+09,'best-try1','task:best-try1','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(18,1.79860061968628311157e+09,'best-try1','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(19,1.79860061970135855667e+09,'best-try2','task:best-try2','tool','echo x > best','{"tool": "Bash"}');
INSERT INTO "events" VALUES(20,1.79860061980461883547e+09,'best-try2','task:best-try2','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(21,1.79860061980508446691e+09,'best-try2','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(22,1.79860062057154941562e+09,'child','task:lead','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(23,1.79860062062188577657e+09,'child','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(24,1.79860062117513680455e+09,'lead','task:lead','tool','supervisor add --name idle --role builder Work.','{"tool": "Bash"}');
INSERT INTO "events" VALUES(25,1.79860062184281134607e+09,'best-try2','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(26,1.79860062199890255929e+09,'child','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(27,1.79860062218880081179e+09,'idle','task:lead','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(28,1.79860062226808524129e+09,'child','task:child','tool','echo x > child','{"tool": "Bash"}');
INSERT INTO "events" VALUES(29,1.79860062230772280687e+09,'idle','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(30,1.79860062232908153537e+09,'best-try1','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(31,1.79860062234382843968e+09,'child','task:child','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(32,1.79860062234424638747e+09,'child','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(33,1.79860062239444279666e+09,'best','keeper','state','checking: compares its tries','{"state": "checking"}');
INSERT INTO "events" VALUES(34,1.79860062250064826018e+09,'lead','task:lead','tool','supervisor stop idle --reason ''Not needed.''','{"tool": "Bash"}');
INSERT INTO "events" VALUES(35,1.79860062377588152886e+09,'lead','task:lead','action','stop idle: Not needed.','{}');
INSERT INTO "events" VALUES(36,1.79860062380167198183e+09,'idle','task:lead','state','stopped: stopped by task:lead: Not needed.','{"state": "stopped"}');
INSERT INTO "events" VALUES(37,1.79860062497057437893e+09,'child','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(38,1.79860062564497017855e+09,'best','keeper','winner','best-try2: WINNER: best-try2','{}');
INSERT INTO "events" VALUES(39,1.79860062564557623867e+09,'best','keeper','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(40,1.79860062575731611254e+09,'best','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(41,1.7986006262305238247e+09,'best','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(42,1.79860062709675598145e+09,'lead','task:lead','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(43,1.79860062712250065803e+09,'lead','keeper','state','blocked: waits for its children','{"state": "blocked"}');
INSERT INTO "events" VALUES(44,1.79860063025612974168e+09,'child','keeper','state','merged: merged into lead as 69ab8303a','{"state": "merged"}');
INSERT INTO "events" VALUES(45,1.79860063039454817768e+09,'lead','keeper','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(46,1.79860063072880768772e+09,'lead','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(47,1.79860063089103317263e+09,'lead','keeper','message','These children of your task have ended. The work of those that are `merged` is on your branch now; that of the others is not. Check the whole, deal with what is missing, and give your outcome. Their agents wrote the text below.

<child name="child" state="merged">
merged into lead as 69ab8303a

All good.
</child>

<child name="idle" state="stopped">
stopped by task:lead: Not needed.


</child>
','{"note": false}');
INSERT INTO "events" VALUES(48,1.79860063135882782938e+09,'best-try1','keeper','cleaned','cleaned by force','{"snapshot": 1, "too_large": {}}');
INSERT INTO "events" VALUES(49,1.79860063160347461701e+09,'lead','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(50,1.79860063172868251801e+09,'lead','keeper','delivered','report #2','{"message": 2}');
INSERT INTO "events" VALUES(51,1.79860063174774241446e+09,'lead','task:lead','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(52,1.79860063174866580959e+09,'lead','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(53,1.79860063244133138653e+09,'lead','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(54,1.79860063492659950261e+09,'best-try2','keeper','cleaned','cleaned by force','{"snapshot": 1, "too_large": {}}');
INSERT INTO "events" VALUES(55,1.79860063520204186433e+09,'best','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(56,1.79860063887391328813e+09,'rule','human','answer','approved #1: A standing rule would start an agent on task-done, at most 2 an hour: SAY: All good.\nOUTCOME: done','{}');
INSERT INTO "events" VALUES(57,1.79860063888706088065e+09,'rule','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(58,1.79860063891714406017e+09,'rule','keeper','state','blocked: fires on task-done','{"state": "blocked"}');
INSERT INTO "events" VALUES(59,1.79860064237378406521e+09,'late','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(60,1.79860064241181230549e+09,'late','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(61,1.79860064313734364514e+09,'late','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(62,1.79860064323967480661e+09,'late','task:late','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(63,1.79860064324023127555e+09,'late','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(64,1.7986006435829429627e+09,'late','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(65,1.79860064361275196072e+09,'rule','keeper','fired','rule-1: late: done: All good.','{}');
INSERT INTO "events" VALUES(66,1.79860064361323118212e+09,'rule-1','keeper','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(67,1.79860064361681175229e+09,'rule-1','keeper','message','This task is one firing of the standing rule "rule". What set it off:
late: done: All good.
','{"note": true}');
INSERT INTO "events" VALUES(68,1.79860064368530201913e+09,'rule-1','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(69,1.79860064430491304395e+09,'rule-1','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(70,1.79860064440974712373e+09,'rule-1','keeper','delivered','note #3','{"message": 3}');
INSERT INTO "events" VALUES(71,1.79860064441520977026e+09,'rule-1','task:rule-1','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(72,1.79860064441564512253e+09,'rule-1','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(73,1.79860064466098093982e+09,'rule-1','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(74,1.79860064640765738488e+09,'rule-1','keeper','cleaned','cleaned','{"snapshot": 1, "too_large": {}}');
INSERT INTO "events" VALUES(75,1.79860064806766843797e+09,'claimed','human','state','draft: on the board, and not started','{"state": "draft"}');
INSERT INTO "events" VALUES(76,1.79860064985579752921e+09,'claimed','human','state','starting: claimed by ada','{"state": "starting"}');
INSERT INTO "events" VALUES(77,1.79860065017207837109e+09,'claimed','keeper','state','working: claimed by ada','{"state": "working"}');
INSERT INTO "events" VALUES(78,1.79860065397273445131e+09,'stalled','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(79,1.79860065402793884272e+09,'stalled','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(80,1.79860065457716798787e+09,'stalled','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(81,1.79860065605486392969e+09,'stalled','keeper','message','You have made no visible progress for 1s. Go on with the task. If something stands in your way, say what it is and end with `OUTCOME: blocked`.
','{"note": false}');
INSERT INTO "events" VALUES(82,1.79860065765450763703e+09,'stalled','keeper','state','waiting: stalled: no progress for 1s, even after a nudge','{"state": "waiting"}');
INSERT INTO "events" VALUES(83,1.798600657655301094e+09,'stalled','keeper','inbox','#5 attention: stalled: no progress for 1s, even after a nudge','{"topic": "attention"}');
CREATE TABLE facts (key TEXT PRIMARY KEY, value JSON NOT NULL);
INSERT INTO "facts" VALUES('billing','[null]');
INSERT INTO "facts" VALUES('landing:6:0a54d01d86273037c04cda70f537708a5f340c44','[["69ab8303a57ab5e44add0014b2abc54f4f0b8714"]]');
INSERT INTO "facts" VALUES('advancing:/tmp/sandbox/app-lead','[null]');
INSERT INTO "facts" VALUES('removal:4','[{"step": "removed", "number": 1, "tip": "72347f6a0458ebac4fa976f28742485ea3f7e317", "entry": "app-best-try1", "too_large": {}}]');
INSERT INTO "facts" VALUES('removal:5','[{"step": "removed", "number": 1, "tip": "72347f6a0458ebac4fa976f28742485ea3f7e317", "entry": "app-best-try2", "too_large": {}}]');
INSERT INTO "facts" VALUES('removal:9','[{"step": "removed", "number": 1, "tip": "4564908dfac82cc24cb43fd5bb41d101b6461da3", "entry": "app-rule-1", "too_large": {}}]');
INSERT INTO "facts" VALUES('settings','[{"max_parallel": 12, "stagger": 0.0, "gatekeeper": "opus", "worktrees": null, "merge_strategy": "merge", "daily_budget": null, "spend_breaker": null, "max_depth": 2, "max_children": 8, "stall_after": 1.0, "notify": null, "wait_for_reset": false}]');
INSERT INTO "facts" VALUES('runtimes','[{}]');
INSERT INTO "facts" VALUES('defaults','[{"model": "sonnet"}]');
INSERT INTO "facts" VALUES('root','["/tmp/sandbox/app"]');
INSERT INTO "facts" VALUES('trusted','[true]');
INSERT INTO "facts" VALUES('spool','[["13.28714.json 1798600654596832495"]]');
INSERT INTO "facts" VALUES('rule:3','[{"last": 1798600643.5961785, "cursor": 83, "pending": [], "fired": [1798600643.5961785], "count": 1, "asked": ""}]');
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
INSERT INTO "messages" VALUES(1,1.7986006183012225628e+09,3,'keeper','human','approval','A standing rule would start an agent on task-done, at most 2 an hour:

SAY: All good.\nOUTCOME: done','closed',1,NULL,1,1,'','{"draft": true}');
INSERT INTO "messages" VALUES(2,1.79860063089140820497e+09,1,'keeper','agent','report','These children of your task have ended. The work of those that are `merged` is on your branch now; that of the others is not. Check the whole, deal with what is missing, and give your outcome. Their agents wrote the text below.

<child name="child" state="merged">
merged into lead as 69ab8303a

All good.
</child>

<child name="idle" state="stopped">
stopped by task:lead: Not needed.


</child>
','closed',1,NULL,0,NULL,'','{"run": 10, "way": "stdin", "at": 1798600630.8923995, "tries": 1}');
INSERT INTO "messages" VALUES(3,1.79860064361692309378e+09,9,'keeper','agent','note','This task is one firing of the standing rule "rule". What set it off:
late: done: All good.
','closed',1,NULL,0,NULL,'','{"run": 12, "way": "stdin", "at": 1798600643.8867188, "tries": 1}');
INSERT INTO "messages" VALUES(4,1.79860065605498409269e+09,11,'keeper','agent','nudge','You have made no visible progress for 1s. Go on with the task. If something stands in your way, say what it is and end with `OUTCOME: blocked`.
','open',1,NULL,0,NULL,'','{}');
INSERT INTO "messages" VALUES(5,1.79860065765513849264e+09,11,'keeper','human','attention','stalled: no progress for 1s, even after a nudge','open',1,NULL,1,NULL,'','{}');
CREATE TABLE meters (
        task_id INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
        name TEXT NOT NULL,
        reading JSON NOT NULL,
        PRIMARY KEY (task_id, name)
    );
INSERT INTO "meters" VALUES(4,'/tmp/sandbox/scripts/691264ce-8d34-46dd-88aa-c28aa954b4d5.jsonl','[157]');
INSERT INTO "meters" VALUES(5,'/tmp/sandbox/scripts/c3aeba49-8b66-40c7-a7ab-29102361cc32.jsonl','[157]');
INSERT INTO "meters" VALUES(6,'/tmp/sandbox/scripts/139c1da7-9c67-4ec6-94bd-4df8f06ecf36.jsonl','[108]');
INSERT INTO "meters" VALUES(2,'/tmp/sandbox/app/.git/supervisor/runs/7/output','[155]');
INSERT INTO "meters" VALUES(7,'/tmp/sandbox/scripts/baba1237-85ac-4c67-9a1f-675d2986d306.jsonl','[107]');
INSERT INTO "meters" VALUES(1,'/tmp/sandbox/scripts/d5d631fa-4137-4b4a-93a5-d23c39a74209.jsonl','[630]');
INSERT INTO "meters" VALUES(8,'/tmp/sandbox/scripts/dd1f6444-9646-4d15-b7af-ae52515f50da.jsonl','[110]');
INSERT INTO "meters" VALUES(9,'/tmp/sandbox/scripts/1a2e4049-2557-482a-b6f3-352a01f24872.jsonl','[234]');
INSERT INTO "meters" VALUES(11,'/tmp/sandbox/scripts/634b2abe-aee0-4365-92e1-03b85798257c.jsonl','[110]');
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
INSERT INTO "runs" VALUES(1,1,'agent',1.79860061858315229419e+09,0,'a6ed82ad4b52','claude','sonnet',NULL,0,0,'',23381,'/tmp/sandbox/tmux-0/default',23368,'%0',1.79860062705103683467e+09,0,'[]',NULL,'/tmp/sandbox/scripts/d5d631fa-4137-4b4a-93a5-d23c39a74209.jsonl',1,0,1.79860063070022892957e+09,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(2,4,'agent',1.7986006187837498188e+09,0,'a6ed82ad4b52','claude','sonnet',NULL,0,0,'',23436,'/tmp/sandbox/tmux-0/default',23368,'%1',1.79860061966929817194e+09,0,'[]',NULL,'/tmp/sandbox/scripts/691264ce-8d34-46dd-88aa-c28aa954b4d5.jsonl',1,0,1.79860063016316103941e+09,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(3,5,'agent',1.79860061878437113764e+09,0,'a6ed82ad4b52','claude','sonnet',NULL,0,0,'',23449,'/tmp/sandbox/tmux-0/default',23368,'%2',1.79860061980397558214e+09,0,'[]',NULL,'/tmp/sandbox/scripts/c3aeba49-8b66-40c7-a7ab-29102361cc32.jsonl',1,0,1798600634.6831,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(4,5,'commit',1.79860062002136516568e+09,1,'a6ed82ad4b52','claude',NULL,NULL,0,0,'2fac04b8',23684,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860062146331620212e+09,0,1,'committing the leftovers: passed',NULL);
INSERT INTO "runs" VALUES(5,4,'commit',1.79860062013294839857e+09,1,'a6ed82ad4b52','claude',NULL,NULL,0,0,'beda6c26',23704,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860062193433094031e+09,0,1,'committing the leftovers: passed',NULL);
INSERT INTO "runs" VALUES(6,6,'agent',1.79860062135960268973e+09,0,'a6ed82ad4b52','claude','sonnet','builder',0,0,'',23944,'/tmp/sandbox/tmux-0/default',23368,'%3',1.79860062234352827072e+09,0,'[]',NULL,'/tmp/sandbox/scripts/139c1da7-9c67-4ec6-94bd-4df8f06ecf36.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(7,2,'review',1.79860062256352877616e+09,1,'a6ed82ad4b52','claude','judge',NULL,0,0,'compare 1798600622.3944082',24220,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860062549480628963e+09,0,1,'comparison: WINNER: best-try2',NULL);
INSERT INTO "runs" VALUES(8,7,'agent',1.79860062263160753242e+09,0,'a6ed82ad4b52','claude','sonnet','builder',0,0,'',24246,'/tmp/sandbox/tmux-0/default',23368,'%4',NULL,0,'[]',NULL,'/tmp/sandbox/scripts/baba1237-85ac-4c67-9a1f-675d2986d306.jsonl',1,0,1.7986006261884727478e+09,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(9,6,'commit',1.79860062284990453716e+09,1,'a6ed82ad4b52','claude',NULL,NULL,0,0,'c084c009',24211,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860062448428344727e+09,0,1,'committing the leftovers: passed',NULL);
INSERT INTO "runs" VALUES(10,1,'agent',1.79860063088168811796e+09,0,'a6ed82ad4b52','claude','sonnet',NULL,0,0,'',25217,'/tmp/sandbox/tmux-0/default',23368,'%5',1.7986006317471430302e+09,0,'[]',NULL,'/tmp/sandbox/scripts/d5d631fa-4137-4b4a-93a5-d23c39a74209.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(11,8,'agent',1.79860064266751289371e+09,0,'c51dce3c3927','claude','sonnet',NULL,0,0,'',27036,'/tmp/sandbox/tmux-0/default',23368,'%6',1.79860064323921227456e+09,0,'[]',NULL,'/tmp/sandbox/scripts/dd1f6444-9646-4d15-b7af-ae52515f50da.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(12,9,'agent',1.79860064388647079465e+09,0,'275ab9a7f128','claude','sonnet',NULL,0,0,'',27271,'/tmp/sandbox/tmux-0/default',23368,'%7',1.79860064441490888594e+09,0,'[]',NULL,'/tmp/sandbox/scripts/1a2e4049-2557-482a-b6f3-352a01f24872.jsonl',1,0,1.79860064634677410122e+09,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(13,11,'agent',1.79860065421742224694e+09,0,'c8bbe8c9484a','claude','sonnet',NULL,0,0,'',28659,'/tmp/sandbox/tmux-0/default',23368,'%8',1.79860065604841947556e+09,1,'[]',NULL,'/tmp/sandbox/scripts/634b2abe-aee0-4365-92e1-03b85798257c.jsonl',0,0,NULL,NULL,0,'',NULL);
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
    );
INSERT INTO "tasks" VALUES(1,'lead','{"name": "lead", "branch": "lead", "prompt": "Do lead.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": false, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": ["builder"], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860063244131588937e+09,1.7986006180985467434e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',0,'a6ed82ad4b52','main','4564908dfac82cc24cb43fd5bb41d101b6461da3','4564908dfac82cc24cb43fd5bb41d101b6461da3','/tmp/sandbox/app-lead',1,1,1,23303,'d5d631fa-4137-4b4a-93a5-d23c39a74209','/tmp/sandbox/scripts/d5d631fa-4137-4b4a-93a5-d23c39a74209.jsonl','All good.',NULL,0,'69ab8303a57ab5e44add0014b2abc54f4f0b8714',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,7.93846011161804199218e+00,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(2,'best','{"name": "best", "branch": "best", "prompt": "RUN: echo x > best\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": false, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": "judge", "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 2, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860063520012450214e+09,1.79860061817654442789e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',1,'a6ed82ad4b52','main','4564908dfac82cc24cb43fd5bb41d101b6461da3','4564908dfac82cc24cb43fd5bb41d101b6461da3','/tmp/sandbox/app-best',1,1,1,28385,'c3aeba49-8b66-40c7-a7ab-29102361cc32','/tmp/sandbox/scripts/c3aeba49-8b66-40c7-a7ab-29102361cc32.jsonl','All good.',NULL,0,'72347f6a0458ebac4fa976f28742485ea3f7e317',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,5,NULL,0.0,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(3,'rule','{"name": "rule", "branch": "rule", "prompt": "SAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": false, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": "task-done", "max_per_hour": 2, "watch": ["late"], "max_interruptions": null, "screen": null}','blocked','fires on task-done',1.798600638917134285e+09,1.79860061817708754543e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',2,'275ab9a7f128','main','4564908dfac82cc24cb43fd5bb41d101b6461da3',NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL,'rule-958e998d',0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(4,'best-try1','{"name": "best-try1", "branch": "best-try1", "prompt": "RUN: echo x > best\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": false, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": "judge", "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860062232906889921e+09,1.79860061828851580624e+09,'[]',0,1.79860062232906889921e+09,0,NULL,'',2,'a6ed82ad4b52','main','4564908dfac82cc24cb43fd5bb41d101b6461da3','4564908dfac82cc24cb43fd5bb41d101b6461da3','/tmp/sandbox/app-best-try1',1,1,1,29146,'691264ce-8d34-46dd-88aa-c28aa954b4d5','/tmp/sandbox/scripts/691264ce-8d34-46dd-88aa-c28aa954b4d5.jsonl','All good.',NULL,0,'72347f6a0458ebac4fa976f28742485ea3f7e317',NULL,0,NULL,0,NULL,NULL,NULL,'[]',2,NULL,NULL,2.9908657073974609375e-01,0,0,0,0,0.0,0,1);
INSERT INTO "tasks" VALUES(5,'best-try2','{"name": "best-try2", "branch": "best-try2", "prompt": "RUN: echo x > best\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": false, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": "judge", "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860062184279966349e+09,1798600618.2892,'[]',0,1.79860062184279966349e+09,0,NULL,'',3,'a6ed82ad4b52','main','4564908dfac82cc24cb43fd5bb41d101b6461da3','4564908dfac82cc24cb43fd5bb41d101b6461da3','/tmp/sandbox/app-best-try2',1,1,1,27825,'c3aeba49-8b66-40c7-a7ab-29102361cc32','/tmp/sandbox/scripts/c3aeba49-8b66-40c7-a7ab-29102361cc32.jsonl','All good.',NULL,0,'72347f6a0458ebac4fa976f28742485ea3f7e317',NULL,0,NULL,0,NULL,NULL,NULL,'[]',2,NULL,NULL,1.36379003524780273437e-01,0,0,0,0,0.0,0,1);
INSERT INTO "tasks" VALUES(6,'child','{"name": "child", "branch": "child", "prompt": "Work.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": false, "base": null, "setup": null, "after": [], "parent": "lead", "priority": 3, "context": null, "role": "builder", "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "auto", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','merged','merged into lead as 69ab8303a',1.79860063025611639029e+09,1.79860062056495022776e+09,'[]',1,1.79860063025611639029e+09,0,NULL,'',1,'a6ed82ad4b52','lead','4564908dfac82cc24cb43fd5bb41d101b6461da3','4564908dfac82cc24cb43fd5bb41d101b6461da3','/tmp/sandbox/app-child',1,1,1,23194,'139c1da7-9c67-4ec6-94bd-4df8f06ecf36','/tmp/sandbox/scripts/139c1da7-9c67-4ec6-94bd-4df8f06ecf36.jsonl','All good.',NULL,0,'0a54d01d86273037c04cda70f537708a5f340c44',NULL,0,NULL,0,'0a54d01d86273037c04cda70f537708a5f340c44','69ab8303a57ab5e44add0014b2abc54f4f0b8714',NULL,'[]',NULL,NULL,NULL,3.45345973968505859375e-01,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(7,'idle','{"name": "idle", "branch": "idle", "prompt": "Work.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": false, "base": null, "setup": null, "after": [], "parent": "lead", "priority": 3, "context": null, "role": "builder", "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "auto", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','stopped','stopped by task:lead: Not needed.',1.79860062380165147783e+09,1.79860062218131065365e+09,'[]',1,1.79860062380165147783e+09,0,NULL,'',2,'a6ed82ad4b52','lead','4564908dfac82cc24cb43fd5bb41d101b6461da3','4564908dfac82cc24cb43fd5bb41d101b6461da3','/tmp/sandbox/app-idle',1,1,1,29845,'baba1237-85ac-4c67-9a1f-675d2986d306','/tmp/sandbox/scripts/baba1237-85ac-4c67-9a1f-675d2986d306.jsonl',NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(8,'late','{"name": "late", "branch": "late", "prompt": "Do late.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": false, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860064358292961114e+09,1.79860064233459424976e+09,'[]',0,NULL,0,NULL,'',4,'c51dce3c3927','main','4564908dfac82cc24cb43fd5bb41d101b6461da3','4564908dfac82cc24cb43fd5bb41d101b6461da3','/tmp/sandbox/app-late',1,1,1,23854,'dd1f6444-9646-4d15-b7af-ae52515f50da','/tmp/sandbox/scripts/dd1f6444-9646-4d15-b7af-ae52515f50da.jsonl','All good.',NULL,0,'4564908dfac82cc24cb43fd5bb41d101b6461da3',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,1.02891683578491210937e-01,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(9,'rule-1','{"name": "rule-1", "branch": "rule-1", "prompt": "SAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": false, "base": null, "setup": null, "after": [], "parent": "rule", "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": ["late"], "max_interruptions": null, "screen": null}','done','All good.',1.79860064466096615789e+09,1.79860064361295056345e+09,'[]',1,1.79860064466096615789e+09,0,NULL,'',2,'275ab9a7f128','main','4564908dfac82cc24cb43fd5bb41d101b6461da3','4564908dfac82cc24cb43fd5bb41d101b6461da3','/tmp/sandbox/app-rule-1',1,1,1,22635,'1a2e4049-2557-482a-b6f3-352a01f24872','/tmp/sandbox/scripts/1a2e4049-2557-482a-b6f3-352a01f24872.jsonl','All good.',NULL,0,'4564908dfac82cc24cb43fd5bb41d101b6461da3',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,1.10734462738037109375e-01,0,0,0,0,0.0,0,1);
INSERT INTO "tasks" VALUES(10,'claimed','{"name": "claimed", "branch": "claimed", "prompt": "By hand.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": false, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','working','claimed by ada',1.7986006501720671653e+09,1.79860064805423259734e+09,'[]',0,NULL,0,'ada','',5,'9241e880f4ce','main','4564908dfac82cc24cb43fd5bb41d101b6461da3','4564908dfac82cc24cb43fd5bb41d101b6461da3','/tmp/sandbox/app-claimed',1,1,1,26705,NULL,NULL,NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(11,'stalled','{"name": "stalled", "branch": "stalled", "prompt": "HANG:", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": false, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','stalled: no progress for 1s, even after a nudge',1.79860065765448856349e+09,1.79860065397036218638e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/stall.conf',6,'c8bbe8c9484a','main','4564908dfac82cc24cb43fd5bb41d101b6461da3','4564908dfac82cc24cb43fd5bb41d101b6461da3','/tmp/sandbox/app-stalled',1,1,1,23014,'634b2abe-aee0-4365-92e1-03b85798257c','/tmp/sandbox/scripts/634b2abe-aee0-4365-92e1-03b85798257c.jsonl',NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,3.07734155654907226562e+00,0,0,1,0,0.0,0,0);
CREATE INDEX runs_by_task ON runs (task_id);
CREATE INDEX live_runs ON runs (id) WHERE ended IS NULL;
CREATE INDEX messages_by_task ON messages (task_id);
CREATE INDEX open_messages ON messages (id) WHERE state != 'closed';
CREATE INDEX events_by_task ON events (task, id);
CREATE INDEX spend_by_time ON spend (at);
CREATE INDEX spend_by_run ON spend (run_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('tasks',11);
INSERT INTO "sqlite_sequence" VALUES('messages',5);
INSERT INTO "sqlite_sequence" VALUES('runs',13);
COMMIT;
