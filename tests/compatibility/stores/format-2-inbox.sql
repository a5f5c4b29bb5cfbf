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
INSERT INTO "events" VALUES(1,1.79860221577792310718e+09,'permission','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(2,1.79860221579407763485e+09,'plan','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(3,1.79860221579976272583e+09,'approval','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(4,1.79860221580026745794e+09,'question','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(5,1.79860221580072593685e+09,'choice','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(6,1.79860221580109643935e+09,'left','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(7,1.79860221580145311355e+09,'right','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(8,1.798602215801836729e+09,'conflict','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(9,1.79860221593366646766e+09,'permission','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(10,1.79860221595885300636e+09,'plan','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(11,1.79860221595914626128e+09,'approval','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(12,1.79860221595938396454e+09,'question','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(13,1.79860221595962285995e+09,'choice','keeper','state','blocked: waits for its attempts','{"state": "blocked"}');
INSERT INTO "events" VALUES(14,1.79860221595988965031e+09,'left','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(15,1.79860221596009707449e+09,'right','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(16,1.79860221596031498916e+09,'conflict','keeper','state','blocked: waits for left, right','{"state": "blocked"}');
INSERT INTO "events" VALUES(17,1.79860221602927517889e+09,'choice-try1','keeper','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(18,1.79860221602979159349e+09,'choice-try2','keeper','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(19,1.79860221627145600324e+09,'choice-try1','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(20,1.79860221627896642686e+09,'choice-try2','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(21,1.79860221769189095497e+09,'choice-try1','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(22,1.79860221772688770296e+09,'choice-try2','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(23,1.79860221795977759363e+09,'choice-try1','task:choice-try1','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(24,1.79860221796097254748e+09,'choice-try1','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(25,1.79860221801510787014e+09,'question','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(26,1.79860221801606702798e+09,'choice-try2','task:choice-try2','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(27,1.79860221801646423338e+09,'choice-try2','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(28,1.79860221860482454294e+09,'permission','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(29,1.79860221860581040377e+09,'approval','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(30,1.79860221860706686975e+09,'plan','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(31,1.79860221861036086079e+09,'left','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(32,1.79860221861390638352e+09,'approval','task:approval','tool','echo x > a','{"tool": "Bash"}');
INSERT INTO "events" VALUES(33,1.79860221865490174297e+09,'permission','task:permission','tool','make deploy','{"tool": "Bash"}');
INSERT INTO "events" VALUES(34,1.79860221865599751475e+09,'plan','task:plan','tool','First think.','{"tool": "ExitPlanMode"}');
INSERT INTO "events" VALUES(35,1.79860221868104052538e+09,'left','task:left','tool','echo left > same','{"tool": "Bash"}');
INSERT INTO "events" VALUES(36,1.79860221869373083109e+09,'approval','task:approval','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(37,1.79860221869443225864e+09,'approval','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(38,1.79860221871666359902e+09,'left','task:left','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(39,1.79860221871723103517e+09,'left','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(40,1.79860221873044157027e+09,'right','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(41,1.79860221950987505916e+09,'right','task:right','tool','echo right > same','{"tool": "Bash"}');
INSERT INTO "events" VALUES(42,1.79860221957448506357e+09,'right','task:right','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(43,1.79860221957524633405e+09,'right','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(44,1.79860221970733976369e+09,'permission','rules','permission','ask: make deploy (the gatekeeper is off)','{"decision": "ask", "tool": "Bash", "reason": "the gatekeeper is off"}');
INSERT INTO "events" VALUES(45,1.79860221958931517597e+09,'plan','rules','permission','ask: First think. (a plan needs your approval)','{"decision": "ask", "tool": "ExitPlanMode", "reason": "a plan needs your approval"}');
INSERT INTO "events" VALUES(46,1.79860222025348305704e+09,'permission','keeper','state','waiting: asks for permission: make deploy (the gatekeeper is off)','{"state": "waiting"}');
INSERT INTO "events" VALUES(47,1.79860222026745724677e+09,'permission','keeper','inbox','#1 permission: make deploy (the gatekeeper is off)','{"topic": "permission"}');
INSERT INTO "events" VALUES(48,1.79860222026842641825e+09,'plan','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(49,1.7986022209114413262e+09,'plan','keeper','state','waiting: has a plan for you: First think.','{"state": "waiting"}');
INSERT INTO "events" VALUES(50,1.79860222091287589077e+09,'plan','keeper','inbox','#2 plan: First think.','{"topic": "plan"}');
INSERT INTO "events" VALUES(51,1.79860222099846649166e+09,'permission','keeper','warning','notify failed: exit 1: ','{}');
INSERT INTO "events" VALUES(52,1.79860222153239631649e+09,'question','task:question','reply','Hello.','{}');
INSERT INTO "events" VALUES(53,1.79860222153313326835e+09,'question','keeper','message','Your last message had no clear outcome, and nobody is watching this session. If work remains that you can do, do it now. Then give your account again, and end it with one line: `OUTCOME: done` if the whole task is finished, or `OUTCOME: blocked` with what you need from the user.
','{"note": false}');
INSERT INTO "events" VALUES(54,1.79860222153390336037e+09,'question','keeper','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(55,1798602222.10572,'held','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(56,1.79860222181302809715e+09,'plan','keeper','warning','notify failed: exit 1: ','{}');
INSERT INTO "events" VALUES(57,1.7986022223312394619e+09,'question','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(58,1.79860222233175516123e+09,'held','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(59,1798602222.82178,'left','keeper','message','Another task, `right`, is changing some of the same files as you, in its own worktree:

- same

Its job, which is not yours: RUN: echo right > same SAY: All good.\nOUTCOME: done

Go on with your own task. Both branches will be merged, so keep your edits to these files small, do not reformat or move code in them without need, and leave the other worktree alone. This needs no reply.','{"note": true}');
INSERT INTO "events" VALUES(60,1.79860222283284235003e+09,'right','keeper','message','Another task, `left`, is changing some of the same files as you, in its own worktree:

- same

Its job, which is not yours: RUN: echo left > same SAY: All good.\nOUTCOME: done

Go on with your own task. Both branches will be merged, so keep your edits to these files small, do not reformat or move code in them without need, and leave the other worktree alone. This needs no reply.','{"note": true}');
INSERT INTO "events" VALUES(61,1.79860222335699367524e+09,'choice-try1','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(62,1.79860222344140434263e+09,'choice-try2','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(63,1.79860222356660294528e+09,'choice','keeper','state','checking: compares its attempts','{"state": "checking"}');
INSERT INTO "events" VALUES(64,1798602224.73595,'question','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(65,1.79860222474361371993e+09,'question','keeper','delivered','reminder #3','{"message": 3}');
INSERT INTO "events" VALUES(66,1.79860222543174481392e+09,'held','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(67,1.79860222548805022239e+09,'held','task:held','tool','supervisor send @human Hello.','{"tool": "Bash"}');
INSERT INTO "events" VALUES(68,1.79860222684785199163e+09,'failure','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(69,1.79860222706632900241e+09,'failure','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(70,1.79860222726925110818e+09,'held','keeper','inbox','#6 message: Hello.','{"topic": "message"}');
INSERT INTO "events" VALUES(71,1.79860222726956725126e+09,'held','task:held','message','#6 held to @human: Hello.','{"message": 6, "thread": 6, "priority": "normal"}');
INSERT INTO "events" VALUES(72,1.79860222756573438643e+09,'question','task:question','reply','Done.','{}');
INSERT INTO "events" VALUES(73,1.79860222759124732021e+09,'question','keeper','state','waiting: ended its turn with no outcome: Done.','{"state": "waiting"}');
INSERT INTO "events" VALUES(74,1.79860222759200310705e+09,'question','keeper','inbox','#7 question: ended its turn with no outcome: Done. Done.','{"topic": "question"}');
INSERT INTO "events" VALUES(75,1.798602227880105257e+09,'held','task:held','tool','echo x > held','{"tool": "Bash"}');
INSERT INTO "events" VALUES(76,1.79860222791484546667e+09,'held','task:held','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(77,1.79860222791543793675e+09,'held','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(78,1.79860222800215911864e+09,'approval','keeper','state','waiting: passed its gates, and waits for your approval','{"state": "waiting"}');
INSERT INTO "events" VALUES(79,1.79860222800290298463e+09,'approval','keeper','inbox','#8 approval: passed its gates, and waits for your approval All good. a | 1 + 1 file changed, 1 insertion(+)','{"topic": "approval"}');
INSERT INTO "events" VALUES(80,1.79860222813463187219e+09,'left','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(81,1.79860222820745491983e+09,'held','keeper','warning','notify failed: exit 1: ','{}');
INSERT INTO "events" VALUES(82,1.79860222833559322361e+09,'choice','keeper','state','waiting: its reviewer named no winner among choice-try1, choice-try2','{"state": "waiting"}');
INSERT INTO "events" VALUES(83,1.79860222833629703519e+09,'choice','keeper','inbox','#9 choice: its reviewer named no winner among choice-try1, choice-try2 Both are fine.','{"topic": "choice"}');
INSERT INTO "events" VALUES(84,1.79860222845894980429e+09,'right','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(85,1.79860222855247735979e+09,'question','keeper','warning','notify failed: exit 1: ','{}');
INSERT INTO "events" VALUES(86,1.79860222881115484235e+09,'conflict','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(87,1.79860222878153252603e+09,'choice','keeper','warning','notify failed: exit 1: ','{}');
INSERT INTO "events" VALUES(88,1.79860222881030869484e+09,'approval','keeper','warning','notify failed: exit 1: ','{}');
INSERT INTO "events" VALUES(89,1.79860222917745590214e+09,'failure','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(90,1.7986022292105662822e+09,'failure','task:failure','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(91,1798602229.21117,'failure','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(92,1.79860222977512693403e+09,'conflict','keeper','state','waiting: could not start: the work of its prerequisites (left right) conflicts in same. `supervisor merge left right` has their agents resolve it. Then resume this task.','{"state": "waiting"}');
INSERT INTO "events" VALUES(93,1.79860222977579951291e+09,'conflict','keeper','inbox','#10 conflict: could not start: the work of its prerequisites (left right) conflicts in same. `supervisor merge left right` has their agents resolve it. Then resume this task.','{"topic": "conflict"}');
INSERT INTO "events" VALUES(94,1.7986022301144442558e+09,'conflict','keeper','warning','notify failed: exit 1: ','{}');
INSERT INTO "events" VALUES(95,1.79860223154332494739e+09,'failure','keeper','rejected','round 1 of 2: failed its check','{}');
INSERT INTO "events" VALUES(96,1.79860223154384827617e+09,'failure','keeper','message','Your work does not pass its check yet. Fix the cause, not the check, then commit and give your outcome again.

`false` failed (exit 1)','{"note": false}');
INSERT INTO "events" VALUES(97,1.79860223155456495284e+09,'failure','keeper','state','working: has a new message','{"state": "working"}');
INSERT INTO "events" VALUES(98,1.79860223162737131123e+09,'held','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(99,1.79860223188991260527e+09,'failure','keeper','delivered','feedback #11','{"message": 11}');
INSERT INTO "events" VALUES(100,1.79860223190888643268e+09,'failure','task:failure','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(101,1.7986022319093358517e+09,'failure','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(102,1.79860223343297815322e+09,'held','keeper','state','waiting: not merged: /tmp/sandbox/app cannot take the merge, and is as it was: error: The following untracked working tree files would be overwritten by merge: held Please move or remove them before you merge. Aborting Commit or move what is in the way, and merge again.','{"state": "waiting"}');
INSERT INTO "events" VALUES(103,1.79860223343363976483e+09,'held','keeper','inbox','#12 merge: not merged: /tmp/sandbox/app cannot take the merge, and is as it was: error: The following untracked working tree files would be overwritten by merge: held Please move or remove them before you m…','{"topic": "merge"}');
INSERT INTO "events" VALUES(104,1.79860223355281686778e+09,'held','keeper','warning','notify failed: exit 1: ','{}');
INSERT INTO "events" VALUES(105,1.79860223384314632413e+09,'failure','keeper','rejected','round 2 of 2: failed its check','{}');
INSERT INTO "events" VALUES(106,1.79860223384391975406e+09,'failure','keeper','message','Your work does not pass its check yet. Fix the cause, not the check, then commit and give your outcome again.

`false` failed (exit 1)','{"note": true}');
INSERT INTO "events" VALUES(107,1.79860223384426450724e+09,'failure','keeper','state','failed: failed its check, after 2 rounds','{"state": "failed"}');
INSERT INTO "events" VALUES(108,1.79860223384503650672e+09,'failure','keeper','inbox','#14 failure: failed its check, after 2 rounds `false` failed (exit 1)','{"topic": "failure"}');
INSERT INTO "events" VALUES(109,1.79860223399029350282e+09,'failure','keeper','warning','notify failed: exit 1: ','{}');
INSERT INTO "events" VALUES(110,1.79860223870807981491e+09,'limited','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(111,1.79860223874820351602e+09,'limited','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(112,1.79860223952858543396e+09,'limited','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(113,1.79860223966253185271e+09,'limited','keeper','error','You''ve hit your usage limit','{"topic": "usage_limit"}');
INSERT INTO "events" VALUES(114,1.79860223967449092867e+09,NULL,'keeper','inbox','#15 alert: Nothing new starts on claude, as the usage limit is reached. You''ve hit your usage limit','{"topic": "alert"}');
INSERT INTO "events" VALUES(115,1.79860223967491769788e+09,'limited','keeper','state','waiting: the usage limit is reached','{"state": "waiting"}');
INSERT INTO "events" VALUES(116,1.79860223977533364297e+09,NULL,'keeper','warning','notify failed: exit 1: ','{}');
INSERT INTO "events" VALUES(117,1.7986022412563381195e+09,'paused','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(118,1.79860224373423624043e+09,'paused','human','message','#16 human to paused: Not yet delivered.','{"message": 16, "thread": 16, "priority": "normal"}');
CREATE TABLE facts (key TEXT PRIMARY KEY, value JSON NOT NULL);
INSERT INTO "facts" VALUES('identity','["f53633f47f4f25f5"]');
INSERT INTO "facts" VALUES('settings_files','[{"tasks.conf": "1798602210155571294 641"}]');
INSERT INTO "facts" VALUES('billing','[null]');
INSERT INTO "facts" VALUES('settings','[{"max_parallel": 12, "stagger": 0.0, "gatekeeper": "off", "worktrees": null, "merge_strategy": "merge", "merge_batch": 32, "push": false, "max_checks": null, "cluster": null, "cluster_files": [], "daily_budget": null, "spend_breaker": null, "max_depth": 2, "max_children": 8, "stall_after": 600.0, "notify": "false", "wait_for_reset": false}]');
INSERT INTO "facts" VALUES('runtimes','[{}]');
INSERT INTO "facts" VALUES('runtime_variables','[{}]');
INSERT INTO "facts" VALUES('defaults','[{"model": "sonnet"}]');
INSERT INTO "facts" VALUES('sources:1','[{"model": "tasks.conf"}]');
INSERT INTO "facts" VALUES('sources:2','[{"model": "tasks.conf"}]');
INSERT INTO "facts" VALUES('sources:3','[{"model": "tasks.conf", "approve": "tasks.conf"}]');
INSERT INTO "facts" VALUES('sources:4','[{"model": "tasks.conf", "headless": "tasks.conf"}]');
INSERT INTO "facts" VALUES('sources:5','[{"model": "tasks.conf", "review_model": "tasks.conf", "attempts": "tasks.conf"}]');
INSERT INTO "facts" VALUES('sources:6','[{"model": "tasks.conf"}]');
INSERT INTO "facts" VALUES('sources:7','[{"model": "tasks.conf"}]');
INSERT INTO "facts" VALUES('sources:8','[{"model": "tasks.conf"}]');
INSERT INTO "facts" VALUES('common','["/tmp/sandbox/app/.git"]');
INSERT INTO "facts" VALUES('restarts:9','[0]');
INSERT INTO "facts" VALUES('restarts:10','[0]');
INSERT INTO "facts" VALUES('owners_files:10','[{}]');
INSERT INTO "facts" VALUES('owners_files:9','[{}]');
INSERT INTO "facts" VALUES('restarts:3','[0]');
INSERT INTO "facts" VALUES('restarts:6','[0]');
INSERT INTO "facts" VALUES('hand_in:9','[{"resumed": null}]');
INSERT INTO "facts" VALUES('hand_in:10','[{"resumed": null}]');
INSERT INTO "facts" VALUES('restarts:7','[0]');
INSERT INTO "facts" VALUES('owners_files:3','[{}]');
INSERT INTO "facts" VALUES('owners_files:6','[{}]');
INSERT INTO "facts" VALUES('owners_files:7','[{}]');
INSERT INTO "facts" VALUES('restarts:2','[0]');
INSERT INTO "facts" VALUES('weakened_tests:10','[[]]');
INSERT INTO "facts" VALUES('weakened_tests:9','[[]]');
INSERT INTO "facts" VALUES('sources:11','[{"model": "tasks.conf", "merge": "add"}]');
INSERT INTO "facts" VALUES('warned 6 7','[true]');
INSERT INTO "facts" VALUES('sync_conflicts:9','[false]');
INSERT INTO "facts" VALUES('sync_conflicts:10','[false]');
INSERT INTO "facts" VALUES('hand_in:6','[{"resumed": null}]');
INSERT INTO "facts" VALUES('hand_in:3','[{"resumed": null}]');
INSERT INTO "facts" VALUES('hand_in:7','[{"resumed": null}]');
INSERT INTO "facts" VALUES('weakened_tests:3','[[]]');
INSERT INTO "facts" VALUES('weakened_tests:6','[[]]');
INSERT INTO "facts" VALUES('weakened_tests:7','[[]]');
INSERT INTO "facts" VALUES('sources:12','[{"model": "tasks.conf", "check": "add", "rounds": "add"}]');
INSERT INTO "facts" VALUES('restarts:11','[0]');
INSERT INTO "facts" VALUES('sync_conflicts:6','[false]');
INSERT INTO "facts" VALUES('sync_conflicts:7','[false]');
INSERT INTO "facts" VALUES('owners_files:11','[{}]');
INSERT INTO "facts" VALUES('hand_in:11','[{"resumed": null}]');
INSERT INTO "facts" VALUES('weakened_tests:11','[[]]');
INSERT INTO "facts" VALUES('sync_conflicts:11','[false]');
INSERT INTO "facts" VALUES('restarts:12','[0]');
INSERT INTO "facts" VALUES('owners_files:12','[{}]');
INSERT INTO "facts" VALUES('weakened_tests:12','[[]]');
INSERT INTO "facts" VALUES('landing:11:c22a8d3cb166b34d26bc40bb17fd264f83a9172e','[["092d9b26d391d4352dd9cf8ec52c509f61cdc5d5"]]');
INSERT INTO "facts" VALUES('made_on:092d9b26d391d4352dd9cf8ec52c509f61cdc5d5:11','["f12b14df1623522ce5be4108e51c7342c00d3437"]');
INSERT INTO "facts" VALUES('advancing:/tmp/sandbox/app','[null]');
INSERT INTO "facts" VALUES('check_failures','[["23baa2aaa3fb46a2dc8084db640022e594b6a578 12 c2d82d47"]]');
INSERT INTO "facts" VALUES('litter:12','[{}]');
INSERT INTO "facts" VALUES('hand_in:12','[null]');
INSERT INTO "facts" VALUES('told','[{"the-users-own": 14}]');
INSERT INTO "facts" VALUES('sources:13','[{"model": "tasks.conf"}]');
INSERT INTO "facts" VALUES('trusted','[true]');
INSERT INTO "facts" VALUES('pauses','[[{"reason": "the usage limit is reached", "until": null, "by_breaker": false, "account": "claude", "model": null, "alert": 15}]]');
INSERT INTO "facts" VALUES('spool','[["19.5429.json 1798602239581042944"]]');
INSERT INTO "facts" VALUES('root','["/tmp/sandbox/app"]');
INSERT INTO "facts" VALUES('sources:14','[{"model": "tasks.conf"}]');
INSERT INTO "facts" VALUES('runs_counted_since:14','[1798602243.7138426]');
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
INSERT INTO "messages" VALUES(1,1.79860222025388050083e+09,1,'keeper','human','permission','make deploy

(the gatekeeper is off)','open',1,NULL,1,NULL,'','{"run": 3, "digest": "00d7b1116477e835", "key": "e1d12c79659ea21cad33d8cbfd0c22b4", "command": "make deploy"}');
INSERT INTO "messages" VALUES(2,1.7986022209127116204e+09,2,'keeper','human','plan','First think.','open',1,NULL,1,NULL,'','{"subject": "plan-346ee2da"}');
INSERT INTO "messages" VALUES(3,1.79860222153325390818e+09,4,'keeper','agent','reminder','Your last message had no clear outcome, and nobody is watching this session. If work remains that you can do, do it now. Then give your account again, and end it with one line: `OUTCOME: done` if the whole task is finished, or `OUTCOME: blocked` with what you need from the user.
','closed',1,NULL,0,NULL,'','{"run": 12, "way": "stdin", "at": 1798602223.399851, "tries": 1}');
INSERT INTO "messages" VALUES(4,1.79860222282192873952e+09,6,'keeper','agent','note','Another task, `right`, is changing some of the same files as you, in its own worktree:

- same

Its job, which is not yours: RUN: echo right > same SAY: All good.\nOUTCOME: done

Go on with your own task. Both branches will be merged, so keep your edits to these files small, do not reformat or move code in them without need, and leave the other worktree alone. This needs no reply.','sent',1,NULL,0,NULL,'','{"run": 7, "way": "hook", "at": 1798602223.2268438, "tries": 1}');
INSERT INTO "messages" VALUES(5,1.79860222283296060557e+09,7,'keeper','agent','note','Another task, `left`, is changing some of the same files as you, in its own worktree:

- same

Its job, which is not yours: RUN: echo left > same SAY: All good.\nOUTCOME: done

Go on with your own task. Both branches will be merged, so keep your edits to these files small, do not reformat or move code in them without need, and leave the other worktree alone. This needs no reply.','sent',1,NULL,0,NULL,'','{"run": 8, "way": "hook", "at": 1798602223.2273088, "tries": 1}');
INSERT INTO "messages" VALUES(6,1.79860222726713395117e+09,11,'task:held','human','message','Hello.','open',1,NULL,1,NULL,'','{}');
INSERT INTO "messages" VALUES(7,1.79860222759182882303e+09,4,'keeper','human','question','ended its turn with no outcome: Done.

Done.','open',1,NULL,1,NULL,'','{}');
INSERT INTO "messages" VALUES(8,1.79860222800275254247e+09,3,'keeper','human','approval','passed its gates, and waits for your approval

All good.

 a | 1 +
 1 file changed, 1 insertion(+)','open',1,NULL,1,NULL,'','{"subject": "799e5757bf36a35f5cbfe4ceecf2e9c2518ed040"}');
INSERT INTO "messages" VALUES(9,1.79860222833616805078e+09,5,'keeper','human','choice','its reviewer named no winner among choice-try1, choice-try2

Both are fine.','open',1,NULL,1,NULL,'','{"among": ["choice-try1", "choice-try2"]}');
INSERT INTO "messages" VALUES(10,1.79860222977563142775e+09,8,'keeper','human','conflict','could not start: the work of its prerequisites (left right) conflicts in same. `supervisor merge left right` has their agents resolve it. Then resume this task.','open',1,NULL,1,NULL,'','{}');
INSERT INTO "messages" VALUES(11,1.7986022315439167022e+09,12,'keeper','agent','feedback','Your work does not pass its check yet. Fix the cause, not the check, then commit and give your outcome again.

`false` failed (exit 1)','closed',1,NULL,0,NULL,'','{"run": 15, "way": "paste", "at": 1798602231.675524, "tries": 1}');
INSERT INTO "messages" VALUES(12,1.79860223343348765373e+09,11,'keeper','human','merge','not merged: /tmp/sandbox/app cannot take the merge, and is as it was: error: The following untracked working tree files would be overwritten by merge:
	held
Please move or remove them before you merge.
Aborting Commit or move what is in the way, and merge again.','open',1,NULL,1,NULL,'','{"into": "main", "again": true}');
INSERT INTO "messages" VALUES(13,1.79860223384401917453e+09,12,'keeper','agent','note','Your work does not pass its check yet. Fix the cause, not the check, then commit and give your outcome again.

`false` failed (exit 1)','sent',1,NULL,0,NULL,'','{"run": 15, "way": "hook", "at": 1798602233.9029746, "tries": 1}');
INSERT INTO "messages" VALUES(14,1.79860223384493398673e+09,12,'keeper','human','failure','failed its check, after 2 rounds

`false` failed (exit 1)','open',1,NULL,1,NULL,'','{}');
INSERT INTO "messages" VALUES(15,1.7986022396742501259e+09,NULL,'keeper','human','alert','Nothing new starts on claude, as the usage limit is reached.

You''ve hit your usage limit','open',1,NULL,1,NULL,'','{}');
INSERT INTO "messages" VALUES(16,1.79860224371332788465e+09,14,'human','agent','message','Not yet delivered.','open',1,NULL,0,NULL,'','{}');
CREATE TABLE meters (
        task_id INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
        name TEXT NOT NULL,
        reading JSON NOT NULL,
        PRIMARY KEY (task_id, name)
    );
INSERT INTO "meters" VALUES(9,'/tmp/sandbox/scripts/91c5ae88-c565-49e5-8f2a-58d4c405c2d5.jsonl','[139]');
INSERT INTO "meters" VALUES(10,'/tmp/sandbox/scripts/3dabcd0c-7b95-48c8-ac95-9718ca278334.jsonl','[139]');
INSERT INTO "meters" VALUES(4,'/tmp/sandbox/app/.git/supervisor/runs/6/output','[144]');
INSERT INTO "meters" VALUES(1,'/tmp/sandbox/scripts/a96fbc3a-bb40-4c3d-9a04-476c7b66e733.jsonl','[124]');
INSERT INTO "meters" VALUES(2,'/tmp/sandbox/scripts/7a7efae2-5f91-465a-98e5-98d4b2dfbf17.jsonl','[120]');
INSERT INTO "meters" VALUES(3,'/tmp/sandbox/scripts/17b13bb4-0c34-448b-869c-84d9a565cfe2.jsonl','[153]');
INSERT INTO "meters" VALUES(6,'/tmp/sandbox/scripts/7396bb62-1f55-4ee5-b011-20437c17c516.jsonl','[155]');
INSERT INTO "meters" VALUES(7,'/tmp/sandbox/scripts/707708f3-b4da-4de8-9bcc-016ae6364655.jsonl','[157]');
INSERT INTO "meters" VALUES(11,'/tmp/sandbox/scripts/fa68278e-3dd5-4733-a1b6-e07813993da3.jsonl','[110]');
INSERT INTO "meters" VALUES(4,'/tmp/sandbox/scripts/60bd6757-36fe-4642-b8cc-3fd6e3901b36.jsonl','[504]');
INSERT INTO "meters" VALUES(4,'/tmp/sandbox/app/.git/supervisor/runs/12/output','[143]');
INSERT INTO "meters" VALUES(5,'/tmp/sandbox/app/.git/supervisor/runs/14/output','[152]');
INSERT INTO "meters" VALUES(12,'/tmp/sandbox/scripts/14eb2827-e26e-44a1-afb2-81da34ec394e.jsonl','[358]');
INSERT INTO "meters" VALUES(13,'/tmp/sandbox/scripts/2b05515b-7473-48dc-ad42-de0e8cbe6eac.jsonl','[116]');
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
INSERT INTO "runs" VALUES(1,9,'agent',1.79860221676923394198e+09,0,'7d1f8f46d73b','claude','sonnet',NULL,0,0,'',2264,'/tmp/sandbox/tmux-0/default',2255,'%0',1.79860221795897889138e+09,0,'[]',NULL,'/tmp/sandbox/scripts/91c5ae88-c565-49e5-8f2a-58d4c405c2d5.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(2,10,'agent',1.79860221678273463248e+09,0,'7d1f8f46d73b','claude','sonnet',NULL,0,0,'',2269,'/tmp/sandbox/tmux-0/default',2255,'%1',1.79860221801566147808e+09,0,'[]',NULL,'/tmp/sandbox/scripts/3dabcd0c-7b95-48c8-ac95-9718ca278334.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(3,1,'agent',1.79860221697287869452e+09,0,'7d1f8f46d73b','claude','sonnet',NULL,0,0,'',2302,'/tmp/sandbox/tmux-0/default',2255,'%2',1.79860222025312232975e+09,1,'["ea4bd4ba9aef4e6f84a0cec8ae5a09b0 00d7b1116477e835"]',NULL,'/tmp/sandbox/scripts/a96fbc3a-bb40-4c3d-9a04-476c7b66e733.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(4,2,'agent',1.79860221697361636165e+09,0,'7d1f8f46d73b','claude','sonnet','planner',0,0,'',2305,'/tmp/sandbox/tmux-0/default',2255,'%3',1.79860222026809430124e+09,1,'["a371c51bb5cb4df0a70c7a3454ecc1cf 83e2f1a0ba6fca6d"]','83e2f1a0ba6fca6d','/tmp/sandbox/scripts/7a7efae2-5f91-465a-98e5-98d4b2dfbf17.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(5,3,'agent',1.79860221699963116642e+09,0,'7d1f8f46d73b','claude','sonnet',NULL,0,0,'',2308,'/tmp/sandbox/tmux-0/default',2255,'%4',1.79860221868173718448e+09,0,'[]',NULL,'/tmp/sandbox/scripts/17b13bb4-0c34-448b-869c-84d9a565cfe2.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(6,4,'agent',1.79860221701121115686e+09,1,'7d1f8f46d73b','claude','sonnet',NULL,0,0,'',2284,NULL,NULL,NULL,1.79860221858917570117e+09,0,'[]',NULL,'/tmp/sandbox/scripts/60bd6757-36fe-4642-b8cc-3fd6e3901b36.jsonl',0,0,1.79860222153197598458e+09,0,0,'',NULL);
INSERT INTO "runs" VALUES(7,6,'agent',1.79860221701201820378e+09,0,'7d1f8f46d73b','claude','sonnet',NULL,0,0,'',2322,'/tmp/sandbox/tmux-0/default',2255,'%5',1.79860221869595408436e+09,0,'[]',NULL,'/tmp/sandbox/scripts/7396bb62-1f55-4ee5-b011-20437c17c516.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(8,7,'agent',1.79860221759077620502e+09,0,'7d1f8f46d73b','claude','sonnet',NULL,0,0,'',2360,'/tmp/sandbox/tmux-0/default',2255,'%6',1.79860221953589320175e+09,0,'[]',NULL,'/tmp/sandbox/scripts/707708f3-b4da-4de8-9bcc-016ae6364655.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(9,3,'commit',1.79860222065268754963e+09,1,'7d1f8f46d73b','claude',NULL,NULL,0,0,'b1cd8085',2807,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860222344737029072e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(10,6,'commit',1.79860222077051830295e+09,1,'7d1f8f46d73b','claude',NULL,NULL,0,0,'01eb2863',2823,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860222345224308971e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(11,7,'commit',1.79860222099433374404e+09,1,'7d1f8f46d73b','claude',NULL,NULL,0,0,'ecd521d3',2859,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860222396049094202e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(12,4,'agent',1.79860222339944911002e+09,1,'7d1f8f46d73b','claude','sonnet',NULL,0,0,'',3261,NULL,NULL,NULL,1.79860222474506115911e+09,0,'[]',NULL,'/tmp/sandbox/scripts/60bd6757-36fe-4642-b8cc-3fd6e3901b36.jsonl',0,0,1.79860222752414321894e+09,0,0,'',NULL);
INSERT INTO "runs" VALUES(13,11,'agent',1.79860222340043592447e+09,0,'a8d418ad59d5','claude','sonnet',NULL,0,0,'',3350,'/tmp/sandbox/tmux-0/default',2255,'%7',1.79860222791425228118e+09,0,'[]',NULL,'/tmp/sandbox/scripts/fa68278e-3dd5-4733-a1b6-e07813993da3.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(14,5,'review',1.7986022242342395782e+09,1,'7d1f8f46d73b','claude','judge',NULL,0,0,'compare 1798602223.5665894',3408,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860222816661667827e+09,0,0,'comparison: Both are fine.',NULL);
INSERT INTO "runs" VALUES(15,12,'agent',1.79860222828752827637e+09,0,'b567ef148ddc','claude','sonnet',NULL,0,0,'',3816,'/tmp/sandbox/tmux-0/default',2255,'%8',1.79860223190836572646e+09,0,'[]',NULL,'/tmp/sandbox/scripts/14eb2827-e26e-44a1-afb2-81da34ec394e.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(16,11,'commit',1.7986022294704129696e+09,1,'a8d418ad59d5','claude',NULL,NULL,0,0,'40573821',3893,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860223057750296597e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(17,12,'check',1.79860223038497018819e+09,1,'b567ef148ddc','claude',NULL,NULL,0,0,'',3989,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.7986022313289246559e+09,1,0,'false: failed (exit 1)',NULL);
INSERT INTO "runs" VALUES(18,12,'check',1.79860223279447555542e+09,1,'b567ef148ddc','claude',NULL,NULL,0,0,'',4426,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860223368911051745e+09,1,0,'false: failed (exit 1)',NULL);
INSERT INTO "runs" VALUES(19,13,'agent',1.79860223910489821436e+09,0,'23d51bc141ce','claude','sonnet',NULL,0,0,'',5340,'/tmp/sandbox/tmux-0/default',2255,'%9',1.79860223966187238696e+09,0,'[]',NULL,'/tmp/sandbox/scripts/2b05515b-7473-48dc-ad42-de0e8cbe6eac.jsonl',0,0,NULL,NULL,0,'',NULL);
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
INSERT INTO "tasks" VALUES(1,'permission','{"name": "permission", "branch": "permission", "prompt": "ASK: make deploy", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','asks for permission: make deploy (the gatekeeper is off)',1.79860222025346827502e+09,1.79860221577584099769e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',0,'7d1f8f46d73b','main','f12b14df1623522ce5be4108e51c7342c00d3437','f12b14df1623522ce5be4108e51c7342c00d3437','/tmp/sandbox/app-permission',1,1,1,25841,'a96fbc3a-bb40-4c3d-9a04-476c7b66e733','/tmp/sandbox/scripts/a96fbc3a-bb40-4c3d-9a04-476c7b66e733.jsonl',NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,1.64865756034851074218e+00,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(2,'plan','{"name": "plan", "branch": "plan", "prompt": "PLAN: First think.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "plan", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": true, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','has a plan for you: First think.',1.79860222091142725941e+09,1.79860221579381918902e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',1,'7d1f8f46d73b','main','f12b14df1623522ce5be4108e51c7342c00d3437','f12b14df1623522ce5be4108e51c7342c00d3437','/tmp/sandbox/app-plan',1,1,1,26174,'7a7efae2-5f91-465a-98e5-98d4b2dfbf17','/tmp/sandbox/scripts/7a7efae2-5f91-465a-98e5-98d4b2dfbf17.jsonl',NULL,'First think.',0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,1.661357879638671875e+00,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(3,'approval','{"name": "approval", "branch": "approval", "prompt": "RUN: echo x > a\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": true, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','passed its gates, and waits for your approval',1.79860222800214767453e+09,1.79860221579432320599e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',2,'7d1f8f46d73b','main','f12b14df1623522ce5be4108e51c7342c00d3437','f12b14df1623522ce5be4108e51c7342c00d3437','/tmp/sandbox/app-approval',1,1,1,22942,'17b13bb4-0c34-448b-869c-84d9a565cfe2','/tmp/sandbox/scripts/17b13bb4-0c34-448b-869c-84d9a565cfe2.jsonl','All good.',NULL,0,'799e5757bf36a35f5cbfe4ceecf2e9c2518ed040',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,8.86247158050537109375e-02,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(4,'question','{"name": "question", "branch": "question", "prompt": "SAY: Hello.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": true, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','ended its turn with no outcome: Done.',1.79860222759122967721e+09,1.79860221580006599427e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',3,'7d1f8f46d73b','main','f12b14df1623522ce5be4108e51c7342c00d3437','f12b14df1623522ce5be4108e51c7342c00d3437','/tmp/sandbox/app-question',1,1,1,27706,'60bd6757-36fe-4642-b8cc-3fd6e3901b36','/tmp/sandbox/scripts/60bd6757-36fe-4642-b8cc-3fd6e3901b36.jsonl','Hello.

Done.',NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,6.37409210205078125e+00,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(5,'choice','{"name": "choice", "branch": "choice", "prompt": "SAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": "judge", "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 2, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','its reviewer named no winner among choice-try1, choice-try2',1.79860222833558154112e+09,1.79860221580052494997e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',4,'7d1f8f46d73b','main','f12b14df1623522ce5be4108e51c7342c00d3437',NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(6,'left','{"name": "left", "branch": "left", "prompt": "RUN: echo left > same\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1798602228.13462,1.79860221580095767978e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',5,'7d1f8f46d73b','main','f12b14df1623522ce5be4108e51c7342c00d3437','f12b14df1623522ce5be4108e51c7342c00d3437','/tmp/sandbox/app-left',1,1,1,20151,'7396bb62-1f55-4ee5-b011-20437c17c516','/tmp/sandbox/scripts/7396bb62-1f55-4ee5-b011-20437c17c516.jsonl','All good.',NULL,0,'764cdc29403bc3e58881b3d9069c6bed350754bb',NULL,0,NULL,0,NULL,NULL,NULL,'[{"task": "right", "files": ["same"], "conflict": true}]',NULL,NULL,NULL,1.06869459152221679687e-01,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(7,'right','{"name": "right", "branch": "right", "prompt": "RUN: echo right > same\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860222845893359179e+09,1.79860221580132055279e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',6,'7d1f8f46d73b','main','f12b14df1623522ce5be4108e51c7342c00d3437','f12b14df1623522ce5be4108e51c7342c00d3437','/tmp/sandbox/app-right',1,1,1,27036,'707708f3-b4da-4de8-9bcc-016ae6364655','/tmp/sandbox/scripts/707708f3-b4da-4de8-9bcc-016ae6364655.jsonl','All good.',NULL,0,'0a9bf74e0b781cf4e10001cec28fdd6954493ffa',NULL,0,NULL,0,NULL,NULL,NULL,'[{"task": "left", "files": ["same"], "conflict": true}]',NULL,NULL,NULL,8.44806671142578125e-01,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(8,'conflict','{"name": "conflict", "branch": "conflict", "prompt": "Do conflict.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": ["left", "right"], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','could not start: the work of its prerequisites (left right) conflicts in same. `supervisor merge left right` has their agents resolve it. Then resume this task.',1.79860222977511572837e+09,1.79860221580166912075e+09,'["left", "right"]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',7,'7d1f8f46d73b','main','f12b14df1623522ce5be4108e51c7342c00d3437',NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(9,'choice-try1','{"name": "choice-try1", "branch": "choice-try1", "prompt": "SAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": "judge", "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860222335698270801e+09,1.79860221602881169321e+09,'[]',0,NULL,0,NULL,'',5,'7d1f8f46d73b','main','f12b14df1623522ce5be4108e51c7342c00d3437','f12b14df1623522ce5be4108e51c7342c00d3437','/tmp/sandbox/app-choice-try1',1,1,1,22916,'91c5ae88-c565-49e5-8f2a-58d4c405c2d5','/tmp/sandbox/scripts/91c5ae88-c565-49e5-8f2a-58d4c405c2d5.jsonl','All good.',NULL,0,'f12b14df1623522ce5be4108e51c7342c00d3437',NULL,0,NULL,0,NULL,NULL,NULL,'[]',5,NULL,NULL,2.69084692001342773437e-01,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(10,'choice-try2','{"name": "choice-try2", "branch": "choice-try2", "prompt": "SAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": "judge", "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860222344139242169e+09,1.79860221602958202363e+09,'[]',0,NULL,0,NULL,'',6,'7d1f8f46d73b','main','f12b14df1623522ce5be4108e51c7342c00d3437','f12b14df1623522ce5be4108e51c7342c00d3437','/tmp/sandbox/app-choice-try2',1,1,1,20031,'3dabcd0c-7b95-48c8-ac95-9718ca278334','/tmp/sandbox/scripts/3dabcd0c-7b95-48c8-ac95-9718ca278334.jsonl','All good.',NULL,0,'f12b14df1623522ce5be4108e51c7342c00d3437',NULL,0,NULL,0,NULL,NULL,NULL,'[]',5,NULL,NULL,2.895793914794921875e-01,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(11,'held','{"name": "held", "branch": "held", "prompt": "Do held.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "auto", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','not merged: /tmp/sandbox/app cannot take the merge, and is as it was: error: The following untracked working tree files would be overwritten by merge: held Please move or remove them before you merge. Aborting Commit or move what is in the way, and merge again.',1.79860223343296813961e+09,1.79860222210236310957e+09,'[]',0,NULL,0,NULL,'',8,'a8d418ad59d5','main','f12b14df1623522ce5be4108e51c7342c00d3437','f12b14df1623522ce5be4108e51c7342c00d3437','/tmp/sandbox/app-held',1,1,1,28975,'fa68278e-3dd5-4733-a1b6-e07813993da3','/tmp/sandbox/scripts/fa68278e-3dd5-4733-a1b6-e07813993da3.jsonl','All good.',NULL,0,'c22a8d3cb166b34d26bc40bb17fd264f83a9172e',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,2.48372960090637207031e+00,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(12,'failure','{"name": "failure", "branch": "failure", "prompt": "Do failure.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": "false", "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 2, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','failed','failed its check, after 2 rounds',1.79860223384425187108e+09,1.79860222681877636907e+09,'[]',0,NULL,0,NULL,'',9,'b567ef148ddc','main','f12b14df1623522ce5be4108e51c7342c00d3437','f12b14df1623522ce5be4108e51c7342c00d3437','/tmp/sandbox/app-failure',1,1,1,20200,'14eb2827-e26e-44a1-afb2-81da34ec394e','/tmp/sandbox/scripts/14eb2827-e26e-44a1-afb2-81da34ec394e.jsonl','All good.',NULL,0,NULL,NULL,2,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,3.8848590850830078125e-01,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(13,'limited','{"name": "limited", "branch": "limited", "prompt": "Do limited.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','the usage limit is reached',1.79860223967490482329e+09,1798602238.68637,'[]',0,NULL,0,NULL,'',10,'23d51bc141ce','main','f12b14df1623522ce5be4108e51c7342c00d3437','f12b14df1623522ce5be4108e51c7342c00d3437','/tmp/sandbox/app-limited',1,1,1,27503,'2b05515b-7473-48dc-ad42-de0e8cbe6eac','/tmp/sandbox/scripts/2b05515b-7473-48dc-ad42-de0e8cbe6eac.jsonl',NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,1.46330595016479492187e-01,0,0,0,0,0.0,1,0);
INSERT INTO "tasks" VALUES(14,'paused','{"name": "paused", "branch": "paused", "prompt": "Do paused.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','queued','paused until you answer the alert in the inbox: the usage limit is reached',1.79860224123158192639e+09,1.79860224123158192639e+09,'[]',0,NULL,0,NULL,'',11,'f824ac47c658','main','f12b14df1623522ce5be4108e51c7342c00d3437',NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,0,0);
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
INSERT INTO "sqlite_sequence" VALUES('tasks',14);
INSERT INTO "sqlite_sequence" VALUES('runs',19);
INSERT INTO "sqlite_sequence" VALUES('messages',16);
COMMIT;
