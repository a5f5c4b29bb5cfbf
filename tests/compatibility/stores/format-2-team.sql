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
INSERT INTO "events" VALUES(1,1.79860155496882891655e+09,'lead','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(2,1.79860155496960282322e+09,'best','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(3,1.79860155505438494682e+09,'rule','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(4,1.79860155537581849097e+09,'lead','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(5,1.7986015553767592907e+09,'best','keeper','state','blocked: waits for its attempts','{"state": "blocked"}');
INSERT INTO "events" VALUES(6,1.7986015554648005962e+09,'best-try1','keeper','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(7,1.79860155546541047094e+09,'best-try2','keeper','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(8,1.7986015555046396255e+09,'rule','keeper','state','draft: does nothing until `supervisor approve rule`','{"state": "draft"}');
INSERT INTO "events" VALUES(9,1.7986015555055828094e+09,'rule','keeper','inbox','#1 approval: A standing rule would start an agent on task-done, at most 2 an hour: SAY: All good.\nOUTCOME: done','{"topic": "approval"}');
INSERT INTO "events" VALUES(10,1.79860155559355902677e+09,'best-try1','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(11,1.79860155560457706446e+09,'best-try2','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(12,1.79860155696761918071e+09,'lead','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(13,1.79860155725836873058e+09,'lead','task:lead','tool','supervisor add --name child --role builder Work.','{"tool": "Bash"}');
INSERT INTO "events" VALUES(14,1.79860155739934921264e+09,'best-try2','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(15,1.79860155740014314648e+09,'best-try1','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(16,1.79860155756470417977e+09,'best-try1','task:best-try1','tool','echo x > best','{"tool": "Bash"}');
INSERT INTO "events" VALUES(17,1.79860155756545567508e+09,'best-try2','task:best-try2','tool','echo x > best','{"tool": "Bash"}');
INSERT INTO "events" VALUES(18,1.79860155784304141996e+09,'best-try1','task:best-try1','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(19,1.79860155784428381916e+09,'best-try1','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(20,1.79860155784529018394e+09,'best-try2','task:best-try2','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(21,1.79860155784566593168e+09,'best-try2','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(22,1.79860155970533585551e+09,'child','task:lead','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(23,1.79860155985504364972e+09,'child','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(24,1.79860156017232608802e+09,'lead','task:lead','tool','supervisor add --name idle --role builder Work.','{"tool": "Bash"}');
INSERT INTO "events" VALUES(25,1.79860156168693804739e+09,'child','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(26,1.7986015619660952091e+09,'child','task:child','tool','echo x > child','{"tool": "Bash"}');
INSERT INTO "events" VALUES(27,1.79860156217350268363e+09,'child','task:child','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(28,1.79860156220947337152e+09,'child','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(29,1.79860156249892687795e+09,'idle','task:lead','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(30,1.79860156264852046967e+09,'idle','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(31,1798601563.16174,'lead','task:lead','tool','supervisor stop idle --reason ''Not needed.''','{"tool": "Bash"}');
INSERT INTO "events" VALUES(32,1.79860156489948678016e+09,'lead','task:lead','action','stop idle: Not needed.','{}');
INSERT INTO "events" VALUES(33,1.79860156497238397594e+09,'idle','task:lead','state','stopped: stopped by task:lead: Not needed.','{"state": "stopped"}');
INSERT INTO "events" VALUES(34,1.79860156517687654496e+09,'best-try1','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(35,1.79860156566005587571e+09,'best-try2','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(36,1.79860156605644130704e+09,'best','keeper','state','checking: compares its attempts','{"state": "checking"}');
INSERT INTO "events" VALUES(37,1.79860156959150981905e+09,'best','keeper','winner','best-try2: WINNER: best-try2','{}');
INSERT INTO "events" VALUES(38,1.7986015695918233394e+09,'best','keeper','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(39,1.79860156967691230773e+09,'best','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(40,1.79860156994268846511e+09,'child','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(41,1.79860157016730141639e+09,'best','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(42,1.79860157066045308108e+09,'lead','task:lead','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(43,1.79860157066131782534e+09,'lead','keeper','state','blocked: waits for its children','{"state": "blocked"}');
INSERT INTO "events" VALUES(44,1.79860157680148029322e+09,'best-try1','keeper','cleaned','cleaned by force','{"snapshot": 1, "too_large": {}}');
INSERT INTO "events" VALUES(45,1.79860157697118234632e+09,'child','keeper','state','merged: merged into lead as 16be2eed4','{"state": "merged"}');
INSERT INTO "events" VALUES(46,1.79860157713718271255e+09,'lead','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(47,1.7986015774311637878e+09,'lead','keeper','message','These children of your task have ended. The work of those that are `merged` is on your branch now; that of the others is not. Check the whole, deal with what is missing, and give your outcome. Their agents wrote the text below.

<child name="child" state="merged">
merged into lead as 16be2eed4

All good.
</child>

<child name="idle" state="stopped">
stopped by task:lead: Not needed.


</child>
','{"note": false}');
INSERT INTO "events" VALUES(48,1.79860157825092625621e+09,'lead','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(49,1.79860157825178122517e+09,'lead','keeper','delivered','report #2','{"message": 2}');
INSERT INTO "events" VALUES(50,1.79860157878914594647e+09,'lead','task:lead','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(51,1.79860157883507132533e+09,'lead','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(52,1.79860158200976347924e+09,'best-try2','keeper','cleaned','cleaned by force','{"snapshot": 1, "too_large": {}}');
INSERT INTO "events" VALUES(53,1.79860158205072879792e+09,'lead','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(54,1.79860158303389978408e+09,'best','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(55,1.79860158706952714922e+09,'rule','human','answer','approved #1: A standing rule would start an agent on task-done, at most 2 an hour: SAY: All good.\nOUTCOME: done','{}');
INSERT INTO "events" VALUES(56,1.79860158720166945457e+09,'rule','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(57,1.79860158728301262852e+09,'rule','keeper','state','blocked: fires on task-done','{"state": "blocked"}');
INSERT INTO "events" VALUES(58,1.79860159146436691286e+09,'late','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(59,1.7986015915408387184e+09,'late','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(60,1.79860159233055710795e+09,'late','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(61,1.79860159241759133335e+09,'late','task:late','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(62,1.7986015924330179691e+09,'late','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(63,1.79860159339128232005e+09,'late','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(64,1.79860159349343442917e+09,'rule','keeper','fired','rule-1: late: done: All good.','{}');
INSERT INTO "events" VALUES(65,1.79860159349767041205e+09,'rule-1','keeper','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(66,1798601593.49844,'rule-1','keeper','message','This task is one firing of the standing rule "rule". What set it off:
late: done: All good.
','{"note": true}');
INSERT INTO "events" VALUES(67,1.79860159404181647307e+09,'rule-1','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(68,1.79860159484988951688e+09,'rule-1','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(69,1.79860159494699978826e+09,'rule-1','keeper','delivered','note #3','{"message": 3}');
INSERT INTO "events" VALUES(70,1.79860159498916125295e+09,'rule-1','task:rule-1','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(71,1.7986015949897372723e+09,'rule-1','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(72,1.79860159610256075853e+09,'rule-1','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(73,1.79860159847610974305e+09,'rule-1','keeper','cleaned','cleaned','{"snapshot": 1, "too_large": {}}');
INSERT INTO "events" VALUES(74,1.7986016023913064003e+09,'claimed','human','state','draft: on the board, and not started','{"state": "draft"}');
INSERT INTO "events" VALUES(75,1.79860160521677541738e+09,'claimed','human','state','starting: claimed by ada','{"state": "starting"}');
INSERT INTO "events" VALUES(76,1.79860160565306615833e+09,'claimed','keeper','state','working: claimed by ada','{"state": "working"}');
INSERT INTO "events" VALUES(77,1.79860161273206639294e+09,'stalled','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(78,1.79860161279099965096e+09,'stalled','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(79,1.79860161375820779795e+09,'stalled','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(80,1.79860161501284694673e+09,'stalled','keeper','message','You have made no visible progress for 1s. Go on with the task. If something stands in your way, say what it is and end with `OUTCOME: blocked`.
','{"note": false}');
INSERT INTO "events" VALUES(81,1.79860161619494652749e+09,'stalled','keeper','state','waiting: stalled: no progress for 1s, even after a nudge','{"state": "waiting"}');
INSERT INTO "events" VALUES(82,1.79860161619551086427e+09,'stalled','keeper','inbox','#5 attention: stalled: no progress for 1s, even after a nudge','{"topic": "attention"}');
CREATE TABLE facts (key TEXT PRIMARY KEY, value JSON NOT NULL);
INSERT INTO "facts" VALUES('identity','["f5214d8c5301f1b8"]');
INSERT INTO "facts" VALUES('settings_files','[{"tasks.conf": "1798601544444277260 305"}]');
INSERT INTO "facts" VALUES('billing','[null]');
INSERT INTO "facts" VALUES('sources:1','[{"model": "tasks.conf", "delegate": "tasks.conf"}]');
INSERT INTO "facts" VALUES('sources:2','[{"model": "tasks.conf", "review_model": "tasks.conf", "attempts": "tasks.conf"}]');
INSERT INTO "facts" VALUES('sources:3','[{"model": "tasks.conf", "on": "tasks.conf", "max_per_hour": "tasks.conf", "watch": "tasks.conf"}]');
INSERT INTO "facts" VALUES('common','["/tmp/sandbox/app/.git"]');
INSERT INTO "facts" VALUES('restarts:4','[0]');
INSERT INTO "facts" VALUES('restarts:5','[0]');
INSERT INTO "facts" VALUES('owners_files:5','[{}]');
INSERT INTO "facts" VALUES('owners_files:4','[{}]');
INSERT INTO "facts" VALUES('hand_in:4','[{"resumed": null}]');
INSERT INTO "facts" VALUES('restarts:6','[0]');
INSERT INTO "facts" VALUES('hand_in:5','[{"resumed": null}]');
INSERT INTO "facts" VALUES('owners_files:6','[{}]');
INSERT INTO "facts" VALUES('weakened_tests:4','[[]]');
INSERT INTO "facts" VALUES('weakened_tests:5','[[]]');
INSERT INTO "facts" VALUES('sync_conflicts:4','[false]');
INSERT INTO "facts" VALUES('sync_conflicts:5','[false]');
INSERT INTO "facts" VALUES('hand_in:6','[{"resumed": null}]');
INSERT INTO "facts" VALUES('weakened_tests:6','[[]]');
INSERT INTO "facts" VALUES('sync_conflicts:6','[false]');
INSERT INTO "facts" VALUES('landing:6:9784272a778161ed36775f5f283fade9bf2222db','[["16be2eed4d8fed029c12407ba14384c96f330c61"]]');
INSERT INTO "facts" VALUES('made_on:16be2eed4d8fed029c12407ba14384c96f330c61:6','["9990111c4ccadeb4795d4903ec26509ce35100ac"]');
INSERT INTO "facts" VALUES('advancing:/tmp/sandbox/app-lead','[null]');
INSERT INTO "facts" VALUES('merge_request:6','[{"message": null, "take": [], "push": null}]');
INSERT INTO "facts" VALUES('undone:6','[false]');
INSERT INTO "facts" VALUES('landed_on:6','["lead"]');
INSERT INTO "facts" VALUES('removal:4','[{"step": "removed", "number": 1, "tip": "b2016d97784a88902d217ac7776aa75d5eea1a21", "entry": "app-best-try1", "too_large": {}, "forced": true}]');
INSERT INTO "facts" VALUES('restarts:1','[0]');
INSERT INTO "facts" VALUES('owners_files:1','[{}]');
INSERT INTO "facts" VALUES('hand_in:1','[{"resumed": null}]');
INSERT INTO "facts" VALUES('weakened_tests:1','[[]]');
INSERT INTO "facts" VALUES('sync_conflicts:1','[false]');
INSERT INTO "facts" VALUES('removal:5','[{"step": "removed", "number": 1, "tip": "b2016d97784a88902d217ac7776aa75d5eea1a21", "entry": "app-best-try2", "too_large": {}, "forced": true}]');
INSERT INTO "facts" VALUES('owners_files:2','[{}]');
INSERT INTO "facts" VALUES('hand_in:2','[{"resumed": null}]');
INSERT INTO "facts" VALUES('weakened_tests:2','[[]]');
INSERT INTO "facts" VALUES('sync_conflicts:2','[false]');
INSERT INTO "facts" VALUES('sources:8','[{"model": "tasks.conf"}]');
INSERT INTO "facts" VALUES('restarts:8','[0]');
INSERT INTO "facts" VALUES('owners_files:8','[{}]');
INSERT INTO "facts" VALUES('hand_in:8','[{"resumed": null}]');
INSERT INTO "facts" VALUES('weakened_tests:8','[[]]');
INSERT INTO "facts" VALUES('sync_conflicts:8','[false]');
INSERT INTO "facts" VALUES('restarts:9','[0]');
INSERT INTO "facts" VALUES('owners_files:9','[{}]');
INSERT INTO "facts" VALUES('hand_in:9','[{"resumed": null}]');
INSERT INTO "facts" VALUES('weakened_tests:9','[[]]');
INSERT INTO "facts" VALUES('sync_conflicts:9','[false]');
INSERT INTO "facts" VALUES('removal:9','[{"step": "removed", "number": 1, "tip": "9990111c4ccadeb4795d4903ec26509ce35100ac", "entry": "app-rule-1", "too_large": {}, "forced": false}]');
INSERT INTO "facts" VALUES('sources:10','[{"model": "tasks.conf"}]');
INSERT INTO "facts" VALUES('tips_seen','[{"6 16be2eed4d8fed029c12407ba14384c96f330c61": "16be2eed4d8fed029c12407ba14384c96f330c61"}]');
INSERT INTO "facts" VALUES('settings','[{"max_parallel": 12, "stagger": 0.0, "gatekeeper": "opus", "worktrees": null, "merge_strategy": "merge", "merge_batch": 32, "push": false, "max_checks": null, "cluster": null, "cluster_files": [], "daily_budget": null, "spend_breaker": null, "max_depth": 2, "max_children": 8, "stall_after": 1.0, "notify": null, "wait_for_reset": false}]');
INSERT INTO "facts" VALUES('runtimes','[{}]');
INSERT INTO "facts" VALUES('runtime_variables','[{}]');
INSERT INTO "facts" VALUES('defaults','[{"model": "sonnet"}]');
INSERT INTO "facts" VALUES('root','["/tmp/sandbox/app"]');
INSERT INTO "facts" VALUES('sources:11','[{"model": "tasks.conf"}]');
INSERT INTO "facts" VALUES('trusted','[true]');
INSERT INTO "facts" VALUES('spool','[["13.26265.json 1798601613808705586"]]');
INSERT INTO "facts" VALUES('rule:3','[{"last": 1798601593.4412045, "cursor": 82, "pending": [], "fired": [1798601593.4412045], "count": 1, "asked": ""}]');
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
INSERT INTO "messages" VALUES(1,1.79860155550541090966e+09,3,'keeper','human','approval','A standing rule would start an agent on task-done, at most 2 an hour:

SAY: All good.\nOUTCOME: done','closed',1,NULL,1,1,'','{"draft": true}');
INSERT INTO "messages" VALUES(2,1.79860157743133735651e+09,1,'keeper','agent','report','These children of your task have ended. The work of those that are `merged` is on your branch now; that of the others is not. Check the whole, deal with what is missing, and give your outcome. Their agents wrote the text below.

<child name="child" state="merged">
merged into lead as 16be2eed4

All good.
</child>

<child name="idle" state="stopped">
stopped by task:lead: Not needed.


</child>
','closed',1,NULL,0,NULL,'','{"run": 10, "way": "stdin", "at": 1798601577.4317625, "tries": 1}');
INSERT INTO "messages" VALUES(3,1.79860159349850797652e+09,9,'keeper','agent','note','This task is one firing of the standing rule "rule". What set it off:
late: done: All good.
','closed',1,NULL,0,NULL,'All good.
OUTCOME: done','{"run": 12, "way": "stdin", "at": 1798601594.3807995, "tries": 1}');
INSERT INTO "messages" VALUES(4,1.79860161501295900349e+09,11,'keeper','agent','nudge','You have made no visible progress for 1s. Go on with the task. If something stands in your way, say what it is and end with `OUTCOME: blocked`.
','open',1,NULL,0,NULL,'','{}');
INSERT INTO "messages" VALUES(5,1.7986016161954028606e+09,11,'keeper','human','attention','stalled: no progress for 1s, even after a nudge','open',1,NULL,1,NULL,'','{}');
CREATE TABLE meters (
        task_id INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
        name TEXT NOT NULL,
        reading JSON NOT NULL,
        PRIMARY KEY (task_id, name)
    );
INSERT INTO "meters" VALUES(4,'/tmp/sandbox/scripts/b9055a05-0ccb-4567-9e2b-50871816ee4c.jsonl','[157]');
INSERT INTO "meters" VALUES(5,'/tmp/sandbox/scripts/f3c746ff-e173-4fdf-982d-0f08460df8fd.jsonl','[157]');
INSERT INTO "meters" VALUES(6,'/tmp/sandbox/scripts/1d648dc0-76b5-4d42-8520-3b18ef3e37a9.jsonl','[108]');
INSERT INTO "meters" VALUES(7,'/tmp/sandbox/scripts/2df7fd0d-1c09-4db0-ac81-b160c97eafab.jsonl','[107]');
INSERT INTO "meters" VALUES(2,'/tmp/sandbox/app/.git/supervisor/runs/9/output','[155]');
INSERT INTO "meters" VALUES(1,'/tmp/sandbox/scripts/02cf075d-a951-4882-9d3f-3e40928f9f49.jsonl','[630]');
INSERT INTO "meters" VALUES(8,'/tmp/sandbox/scripts/4041ba25-7193-402a-b044-f0fba11a1ecc.jsonl','[110]');
INSERT INTO "meters" VALUES(9,'/tmp/sandbox/scripts/c89d4c45-2a51-453c-94e9-b54cf450f1ef.jsonl','[234]');
INSERT INTO "meters" VALUES(11,'/tmp/sandbox/scripts/cd5bb892-9f6e-4c82-809e-26f83d82899c.jsonl','[110]');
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
INSERT INTO "runs" VALUES(1,1,'agent',1.79860155584283041953e+09,0,'228eb279f2b4','claude','sonnet',NULL,0,0,'',16817,'/tmp/sandbox/tmux-0/default',16800,'%0',1.79860157066002202029e+09,0,'[]',NULL,'/tmp/sandbox/scripts/02cf075d-a951-4882-9d3f-3e40928f9f49.jsonl',1,0,1.79860157702936530117e+09,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(2,4,'agent',1.79860155648542618749e+09,0,'228eb279f2b4','claude','sonnet',NULL,0,0,'',16879,'/tmp/sandbox/tmux-0/default',16800,'%1',1.79860155784222841262e+09,0,'[]',NULL,'/tmp/sandbox/scripts/b9055a05-0ccb-4567-9e2b-50871816ee4c.jsonl',1,0,1798601574.99469,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(3,5,'agent',1.79860155652148127553e+09,0,'228eb279f2b4','claude','sonnet',NULL,0,0,'',16882,'/tmp/sandbox/tmux-0/default',16800,'%2',1.79860155784489798543e+09,0,'[]',NULL,'/tmp/sandbox/scripts/f3c746ff-e173-4fdf-982d-0f08460df8fd.jsonl',1,0,1.79860158125502824777e+09,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(4,5,'commit',1.79860155869991159439e+09,1,'228eb279f2b4','claude',NULL,NULL,0,0,'8d433c2f',17295,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1798601562.06318,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(5,4,'commit',1.79860155879091405863e+09,1,'228eb279f2b4','claude',NULL,NULL,0,0,'6707fbac',17303,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860156154939818378e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(6,6,'agent',1.79860156061981749531e+09,0,'228eb279f2b4','claude','sonnet','builder',0,0,'',17656,'/tmp/sandbox/tmux-0/default',16800,'%3',1.79860156217290163035e+09,0,'[]',NULL,'/tmp/sandbox/scripts/1d648dc0-76b5-4d42-8520-3b18ef3e37a9.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(7,7,'agent',1.7986015636389153004e+09,0,'228eb279f2b4','claude','sonnet','builder',0,0,'',18227,'/tmp/sandbox/tmux-0/default',16800,'%4',NULL,0,'[]',NULL,'/tmp/sandbox/scripts/2df7fd0d-1c09-4db0-ac81-b160c97eafab.jsonl',1,0,1.79860156879496407506e+09,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(8,6,'commit',1.79860156428426456454e+09,1,'228eb279f2b4','claude',NULL,NULL,0,0,'b29c3825',18284,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860156734628653528e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(9,2,'review',1.79860156628829121589e+09,1,'228eb279f2b4','claude','judge',NULL,0,0,'compare 1798601566.056431',18712,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860156941875958449e+09,0,1,'comparison: WINNER: best-try2',NULL);
INSERT INTO "runs" VALUES(10,1,'agent',1.79860157743032860757e+09,0,'228eb279f2b4','claude','sonnet',NULL,0,0,'',20456,'/tmp/sandbox/tmux-0/default',16800,'%5',1.79860157877476096151e+09,0,'[]',NULL,'/tmp/sandbox/scripts/02cf075d-a951-4882-9d3f-3e40928f9f49.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(11,8,'agent',1.79860159181004643441e+09,0,'fe4a36530452','claude','sonnet',NULL,0,0,'',22956,'/tmp/sandbox/tmux-0/default',16800,'%6',1.79860159241718101496e+09,0,'[]',NULL,'/tmp/sandbox/scripts/4041ba25-7193-402a-b044-f0fba11a1ecc.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(12,9,'agent',1.79860159438051414484e+09,0,'ae617c3e27b7','claude','sonnet',NULL,0,0,'',23245,'/tmp/sandbox/tmux-0/default',16800,'%7',1.79860159498877239222e+09,0,'[]',NULL,'/tmp/sandbox/scripts/c89d4c45-2a51-453c-94e9-b54cf450f1ef.jsonl',1,0,1.79860159811558651928e+09,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(13,11,'agent',1.79860161309190940857e+09,0,'3b649a447c0a','claude','sonnet',NULL,0,0,'',26185,'/tmp/sandbox/tmux-0/default',16800,'%8',1798601615.01219,1,'[]',NULL,'/tmp/sandbox/scripts/cd5bb892-9f6e-4c82-809e-26f83d82899c.jsonl',0,0,NULL,NULL,0,'',NULL);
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
INSERT INTO "tasks" VALUES(1,'lead','{"name": "lead", "branch": "lead", "prompt": "Do lead.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": ["builder"], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860158205071735387e+09,1.79860155496643829347e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',0,'228eb279f2b4','main','9990111c4ccadeb4795d4903ec26509ce35100ac','9990111c4ccadeb4795d4903ec26509ce35100ac','/tmp/sandbox/app-lead',1,1,1,27994,'02cf075d-a951-4882-9d3f-3e40928f9f49','/tmp/sandbox/scripts/02cf075d-a951-4882-9d3f-3e40928f9f49.jsonl','All good.',NULL,0,'16be2eed4d8fed029c12407ba14384c96f330c61',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,1.42778451442718505863e+01,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(2,'best','{"name": "best", "branch": "best", "prompt": "RUN: echo x > best\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": "judge", "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 2, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860158303388857842e+09,1.79860155496939134599e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',1,'228eb279f2b4','main','9990111c4ccadeb4795d4903ec26509ce35100ac','9990111c4ccadeb4795d4903ec26509ce35100ac','/tmp/sandbox/app-best',1,1,1,28035,'f3c746ff-e173-4fdf-982d-0f08460df8fd','/tmp/sandbox/scripts/f3c746ff-e173-4fdf-982d-0f08460df8fd.jsonl','All good.',NULL,0,'b2016d97784a88902d217ac7776aa75d5eea1a21',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,5,NULL,0.0,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(3,'rule','{"name": "rule", "branch": "rule", "prompt": "SAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": "task-done", "max_per_hour": 2, "watch": ["late"], "max_interruptions": null, "screen": null}','blocked','fires on task-done',1.79860158728300404545e+09,1.79860155496989035611e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',2,'ae617c3e27b7','main','9990111c4ccadeb4795d4903ec26509ce35100ac',NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL,'rule-958e998d',0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(4,'best-try1','{"name": "best-try1", "branch": "best-try1", "prompt": "RUN: echo x > best\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": "judge", "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860156517686557773e+09,1.79860155546412897112e+09,'[]',0,1.79860156517686557773e+09,0,NULL,'',2,'228eb279f2b4','main','9990111c4ccadeb4795d4903ec26509ce35100ac','9990111c4ccadeb4795d4903ec26509ce35100ac','/tmp/sandbox/app-best-try1',1,1,1,29670,'b9055a05-0ccb-4567-9e2b-50871816ee4c','/tmp/sandbox/scripts/b9055a05-0ccb-4567-9e2b-50871816ee4c.jsonl','All good.',NULL,0,'b2016d97784a88902d217ac7776aa75d5eea1a21',NULL,0,NULL,0,NULL,NULL,NULL,'[]',2,NULL,NULL,4.44137811660766601562e-01,0,0,0,0,0.0,0,1);
INSERT INTO "tasks" VALUES(5,'best-try2','{"name": "best-try2", "branch": "best-try2", "prompt": "RUN: echo x > best\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": "judge", "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860156566004490848e+09,1.79860155546516180041e+09,'[]',0,1.79860156566004490848e+09,0,NULL,'',3,'228eb279f2b4','main','9990111c4ccadeb4795d4903ec26509ce35100ac','9990111c4ccadeb4795d4903ec26509ce35100ac','/tmp/sandbox/app-best-try2',1,1,1,23197,'f3c746ff-e173-4fdf-982d-0f08460df8fd','/tmp/sandbox/scripts/f3c746ff-e173-4fdf-982d-0f08460df8fd.jsonl','All good.',NULL,0,'b2016d97784a88902d217ac7776aa75d5eea1a21',NULL,0,NULL,0,NULL,NULL,NULL,'[]',2,NULL,NULL,4.46320056915283203125e-01,0,0,0,0,0.0,0,1);
INSERT INTO "tasks" VALUES(6,'child','{"name": "child", "branch": "child", "prompt": "Work.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": "lead", "priority": 3, "context": null, "role": "builder", "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "auto", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','merged','merged into lead as 16be2eed4',1.79860157697117257116e+09,1.79860155970275497434e+09,'[]',1,1.79860157697117257116e+09,0,NULL,'',1,'228eb279f2b4','lead','9990111c4ccadeb4795d4903ec26509ce35100ac','9990111c4ccadeb4795d4903ec26509ce35100ac','/tmp/sandbox/app-child',1,1,1,22547,'1d648dc0-76b5-4d42-8520-3b18ef3e37a9','/tmp/sandbox/scripts/1d648dc0-76b5-4d42-8520-3b18ef3e37a9.jsonl','All good.',NULL,0,'9784272a778161ed36775f5f283fade9bf2222db',NULL,0,NULL,0,'9784272a778161ed36775f5f283fade9bf2222db','16be2eed4d8fed029c12407ba14384c96f330c61',NULL,'[]',NULL,NULL,NULL,5.2253246307373046875e-01,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(7,'idle','{"name": "idle", "branch": "idle", "prompt": "Work.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": "lead", "priority": 3, "context": null, "role": "builder", "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "auto", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','stopped','stopped by task:lead: Not needed.',1.79860156497236537928e+09,1.79860156248448133466e+09,'[]',1,1.79860156497236537928e+09,0,NULL,'',2,'228eb279f2b4','lead','9990111c4ccadeb4795d4903ec26509ce35100ac','9990111c4ccadeb4795d4903ec26509ce35100ac','/tmp/sandbox/app-idle',1,1,1,24150,'2df7fd0d-1c09-4db0-ac81-b160c97eafab','/tmp/sandbox/scripts/2df7fd0d-1c09-4db0-ac81-b160c97eafab.jsonl',NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(8,'late','{"name": "late", "branch": "late", "prompt": "Do late.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860159339126682276e+09,1.7986015914422998429e+09,'[]',0,NULL,0,NULL,'',4,'fe4a36530452','main','9990111c4ccadeb4795d4903ec26509ce35100ac','9990111c4ccadeb4795d4903ec26509ce35100ac','/tmp/sandbox/app-late',1,1,1,29854,'4041ba25-7193-402a-b044-f0fba11a1ecc','/tmp/sandbox/scripts/4041ba25-7193-402a-b044-f0fba11a1ecc.jsonl','All good.',NULL,0,'9990111c4ccadeb4795d4903ec26509ce35100ac',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,1.02458238601684570312e-01,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(9,'rule-1','{"name": "rule-1", "branch": "rule-1", "prompt": "SAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": "rule", "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": ["late"], "max_interruptions": null, "screen": null}','done','All good.',1.79860159610254883764e+09,1.79860159349362730982e+09,'[]',1,1.79860159610254883764e+09,0,NULL,'',2,'ae617c3e27b7','main','9990111c4ccadeb4795d4903ec26509ce35100ac','9990111c4ccadeb4795d4903ec26509ce35100ac','/tmp/sandbox/app-rule-1',1,1,1,20869,'c89d4c45-2a51-453c-94e9-b54cf450f1ef','/tmp/sandbox/scripts/c89d4c45-2a51-453c-94e9-b54cf450f1ef.jsonl','All good.',NULL,0,'9990111c4ccadeb4795d4903ec26509ce35100ac',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,1.39849185943603515625e-01,0,0,0,0,0.0,0,1);
INSERT INTO "tasks" VALUES(10,'claimed','{"name": "claimed", "branch": "claimed", "prompt": "By hand.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','working','claimed by ada',1.79860160565305614473e+09,1.79860160235576772695e+09,'[]',0,NULL,0,'ada','',5,'9dda6152fe87','main','9990111c4ccadeb4795d4903ec26509ce35100ac','9990111c4ccadeb4795d4903ec26509ce35100ac','/tmp/sandbox/app-claimed',1,1,1,29709,NULL,NULL,NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(11,'stalled','{"name": "stalled", "branch": "stalled", "prompt": "HANG:", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','stalled: no progress for 1s, even after a nudge',1.79860161619493579866e+09,1.79860161270037961006e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/stall.conf',6,'3b649a447c0a','main','9990111c4ccadeb4795d4903ec26509ce35100ac','9990111c4ccadeb4795d4903ec26509ce35100ac','/tmp/sandbox/app-stalled',1,1,1,24575,'cd5bb892-9f6e-4c82-809e-26f83d82899c','/tmp/sandbox/scripts/cd5bb892-9f6e-4c82-809e-26f83d82899c.jsonl',NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,2.43673849105834960937e+00,0,0,1,0,0.0,0,0);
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
INSERT INTO "sqlite_sequence" VALUES('tasks',11);
INSERT INTO "sqlite_sequence" VALUES('messages',5);
INSERT INTO "sqlite_sequence" VALUES('runs',13);
COMMIT;
