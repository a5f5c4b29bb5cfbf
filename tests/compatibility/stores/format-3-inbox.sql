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
INSERT INTO "events" VALUES(1,1.7986021294758124351e+09,'permission','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(2,1.79860212947681117061e+09,'plan','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(3,1.79860212948690962797e+09,'approval','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(4,1.79860212948747181897e+09,'question','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(5,1.79860212948802590375e+09,'choice','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(6,1.79860212948850584028e+09,'left','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(7,1.7986021294890241623e+09,'right','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(8,1.79860212948946404458e+09,'conflict','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(9,1.79860212961666941647e+09,'permission','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(10,1.79860212961743426321e+09,'plan','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(11,1.79860212961771893502e+09,'approval','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(12,1.79860212962577056881e+09,'question','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(13,1.79860212962657737729e+09,'choice','keeper','state','blocked: waits for its attempts','{"state": "blocked"}');
INSERT INTO "events" VALUES(14,1.79860212962691068646e+09,'left','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(15,1.79860212962716174128e+09,'right','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(16,1.79860212962740802764e+09,'conflict','keeper','state','blocked: waits for left, right','{"state": "blocked"}');
INSERT INTO "events" VALUES(17,1.79860212969087386136e+09,'choice-try1','keeper','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(18,1.79860212969139170646e+09,'choice-try2','keeper','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(19,1.79860212992308139798e+09,'choice-try1','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(20,1.79860212992348027227e+09,'choice-try2','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(21,1.79860213110799741745e+09,'choice-try1','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(22,1.79860213110867595671e+09,'choice-try2','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(23,1.79860213126682734483e+09,'question','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(24,1.79860213128677344325e+09,'choice-try1','task:choice-try1','reply','All good.
OUTCOME: done','{"run": 6}');
INSERT INTO "events" VALUES(25,1.79860213130642271044e+09,'choice-try1','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(26,1.79860213130755114559e+09,'choice-try2','task:choice-try2','reply','All good.
OUTCOME: done','{"run": 7}');
INSERT INTO "events" VALUES(27,1.79860213131872248648e+09,'choice-try2','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(28,1.79860213132022809983e+09,'plan','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(29,1.79860213150262475013e+09,'left','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(30,1.79860213150337481494e+09,'permission','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(31,1.79860213150419306752e+09,'plan','task:plan','tool','First think.','{"tool": "ExitPlanMode"}');
INSERT INTO "events" VALUES(32,1.79860213152685308448e+09,'approval','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(33,1.79860213156522083283e+09,'permission','task:permission','tool','make deploy','{"tool": "Bash"}');
INSERT INTO "events" VALUES(34,1.79860213156659865373e+09,'approval','task:approval','tool','echo x > a','{"tool": "Bash"}');
INSERT INTO "events" VALUES(35,1.79860213156728339194e+09,'left','task:left','tool','echo left > same','{"tool": "Bash"}');
INSERT INTO "events" VALUES(36,1.79860213238728618625e+09,'approval','task:approval','reply','All good.
OUTCOME: done','{"run": 3}');
INSERT INTO "events" VALUES(37,1.79860213238780093192e+09,'approval','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(38,1.79860213238855242727e+09,'left','task:left','reply','All good.
OUTCOME: done','{"run": 5}');
INSERT INTO "events" VALUES(39,1.79860213238892245289e+09,'left','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(40,1.79860213238953232763e+09,'right','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(41,1.79860213249779057505e+09,'right','task:right','tool','echo right > same','{"tool": "Bash"}');
INSERT INTO "events" VALUES(42,1.79860213249961066244e+09,'right','task:right','reply','All good.
OUTCOME: done','{"run": 8}');
INSERT INTO "events" VALUES(43,1.79860213250004911424e+09,'right','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(44,1.79860213264877295499e+09,'plan','rules','permission','ask: First think. (a plan needs your approval)','{"decision": "ask", "tool": "ExitPlanMode", "reason": "a plan needs your approval"}');
INSERT INTO "events" VALUES(45,1.79860213276641821861e+09,'permission','rules','permission','ask: make deploy (the gatekeeper is off)','{"decision": "ask", "tool": "Bash", "reason": "the gatekeeper is off"}');
INSERT INTO "events" VALUES(46,1.79860213296560931205e+09,'plan','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(47,1.79860213322008562087e+09,'question','task:question','reply','Hello.','{"run": 4}');
INSERT INTO "events" VALUES(48,1.79860213322079849239e+09,'question','keeper','message','Your last message had no clear outcome, and nobody may be watching this session. If work remains that you can do, do it now. Then give your account again, and end it with one line: `OUTCOME: done` if the whole task is finished, or `OUTCOME: blocked` with what you need from the user.
','{"note": false, "topic": "reminder"}');
INSERT INTO "events" VALUES(49,1.79860213322143506998e+09,'question','keeper','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(50,1.79860213345119285578e+09,'permission','keeper','state','waiting: asks for permission: make deploy (the gatekeeper is off)','{"state": "waiting"}');
INSERT INTO "events" VALUES(51,1.79860213345168280601e+09,'permission','keeper','inbox','#2 permission: make deploy (the gatekeeper is off)','{"topic": "permission"}');
INSERT INTO "events" VALUES(52,1.79860213357272100444e+09,'question','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(53,1.79860213382817411419e+09,'plan','keeper','state','waiting: has a plan for you: First think.','{"state": "waiting"}');
INSERT INTO "events" VALUES(54,1.79860213382873916623e+09,'plan','keeper','inbox','#3 plan: First think.','{"topic": "plan"}');
INSERT INTO "events" VALUES(55,1.79860213384414219855e+09,'permission','keeper','warning','notify failed: exit 1: ','{}');
INSERT INTO "events" VALUES(56,1.79860213451620078086e+09,'plan','keeper','warning','notify failed: exit 1: ','{}');
INSERT INTO "events" VALUES(57,1.79860213481894564628e+09,'question','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(58,1.79860213481994509702e+09,'question','keeper','delivered','reminder #1','{"message": 1}');
INSERT INTO "events" VALUES(59,1.79860213540279865272e+09,'choice-try2','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(60,1.79860213565402650838e+09,'held','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(61,1.79860213569743728639e+09,'choice-try1','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(62,1.79860213628048086161e+09,'choice','keeper','state','checking: compares its attempts','{"state": "checking"}');
INSERT INTO "events" VALUES(63,1.79860213628113460538e+09,'held','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(64,1.79860213727828359602e+09,'left','keeper','message','Another task, `right`, is changing some of the same files as you, in its own worktree:

- same

Its job, which is not yours: RUN: echo right > same SAY: All good.\nOUTCOME: done

Go on with your own task. Both branches will be merged, so keep your edits to these files small, do not reformat or move code in them without need, and leave the other worktree alone. This needs no reply.','{"note": true, "topic": "note"}');
INSERT INTO "events" VALUES(65,1.79860213727862262725e+09,'right','keeper','message','Another task, `left`, is changing some of the same files as you, in its own worktree:

- same

Its job, which is not yours: RUN: echo left > same SAY: All good.\nOUTCOME: done

Go on with your own task. Both branches will be merged, so keep your edits to these files small, do not reformat or move code in them without need, and leave the other worktree alone. This needs no reply.','{"note": true, "topic": "note"}');
INSERT INTO "events" VALUES(66,1.79860213801567697528e+09,'question','task:question','reply','Done.','{"run": 10}');
INSERT INTO "events" VALUES(67,1.79860213802336287502e+09,'question','keeper','state','waiting: ended its turn with no outcome: Done.','{"state": "waiting"}');
INSERT INTO "events" VALUES(68,1798602138.02592,'question','keeper','inbox','#6 question: ended its turn with no outcome: Done.','{"topic": "question"}');
INSERT INTO "events" VALUES(69,1.79860213879554963105e+09,'question','keeper','warning','notify failed: exit 1: ','{}');
INSERT INTO "events" VALUES(70,1.79860213933519983288e+09,'held','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(71,1.79860213933706498141e+09,'held','task:held','tool','supervisor send @human Hello.','{"tool": "Bash"}');
INSERT INTO "events" VALUES(72,1.79860213994247722631e+09,'failure','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(73,1.79860213998971438407e+09,'failure','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(74,1.79860214038439083098e+09,'choice','keeper','state','waiting: its reviewer named no winner among choice-try1, choice-try2','{"state": "waiting"}');
INSERT INTO "events" VALUES(75,1.79860214038506269458e+09,'choice','keeper','inbox','#7 choice: its reviewer named no winner among choice-try1, choice-try2 Both are fine.','{"topic": "choice"}');
INSERT INTO "events" VALUES(76,1.79860214055178499218e+09,'approval','keeper','state','waiting: passed its gates, and waits for your approval','{"state": "waiting"}');
INSERT INTO "events" VALUES(77,1.79860214055275893212e+09,'approval','keeper','inbox','#8 approval: passed its gates, and waits for your approval All good. a | 1 + 1 file changed, 1 insertion(+)','{"topic": "approval"}');
INSERT INTO "events" VALUES(78,1.79860214080149817461e+09,'held','keeper','inbox','#9 message: Hello.','{"topic": "message"}');
INSERT INTO "events" VALUES(79,1.79860214080189681051e+09,'held','task:held','message','#9 held to @human: Hello.','{"message": 9, "thread": 9, "priority": "normal"}');
INSERT INTO "events" VALUES(80,1798602140.87572,'left','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(81,1.79860214091381359104e+09,'right','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(82,1.79860214105223941804e+09,'choice','keeper','warning','notify failed: exit 1: ','{}');
INSERT INTO "events" VALUES(83,1.79860214114277768135e+09,'held','task:held','tool','echo x > held','{"tool": "Bash"}');
INSERT INTO "events" VALUES(84,1.79860214116645216941e+09,'approval','keeper','warning','notify failed: exit 1: ','{}');
INSERT INTO "events" VALUES(85,1.79860214127277946464e+09,'conflict','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(86,1.79860214138193583491e+09,'held','task:held','reply','All good.
OUTCOME: done','{"run": 14}');
INSERT INTO "events" VALUES(87,1.79860214140000391003e+09,'held','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(88,1.79860214141798210145e+09,'held','keeper','warning','notify failed: exit 1: ','{}');
INSERT INTO "events" VALUES(89,1.79860214163314604757e+09,'failure','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(90,1.79860214182163548465e+09,'failure','task:failure','reply','All good.
OUTCOME: done','{"run": 15}');
INSERT INTO "events" VALUES(91,1.79860214184828758237e+09,'failure','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(92,1.79860214222968196875e+09,'conflict','keeper','state','waiting: could not start: the work of its prerequisites (left right) conflicts in same. `supervisor merge left right` has their agents resolve it. Then resume this task.','{"state": "waiting"}');
INSERT INTO "events" VALUES(93,1.79860214223056507111e+09,'conflict','keeper','inbox','#10 conflict: could not start: the work of its prerequisites (left right) conflicts in same. `supervisor merge left right` has their agents resolve it. Then resume this task.','{"topic": "conflict"}');
INSERT INTO "events" VALUES(94,1.79860214240934681889e+09,'conflict','keeper','warning','notify failed: exit 1: ','{}');
INSERT INTO "events" VALUES(95,1.79860214438382959366e+09,'failure','keeper','rejected','round 1 of 2: failed its check','{}');
INSERT INTO "events" VALUES(96,1.79860214438426399227e+09,'failure','keeper','message','Your work does not pass its check yet. Fix the cause, not the check, then commit and give your outcome again.

`false` failed (exit 1)','{"note": false, "topic": "feedback"}');
INSERT INTO "events" VALUES(97,1.79860214438486814498e+09,'failure','keeper','state','working: has a new message','{"state": "working"}');
INSERT INTO "events" VALUES(98,1.79860214448728203775e+09,'held','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(99,1.79860214481987810142e+09,'failure','keeper','delivered','feedback #11','{"message": 11}');
INSERT INTO "events" VALUES(100,1.79860214484111285209e+09,'failure','task:failure','reply','All good.
OUTCOME: done','{"run": 15}');
INSERT INTO "events" VALUES(101,1.79860214484166526798e+09,'failure','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(102,1.79860214667238974568e+09,'held','keeper','state','waiting: not merged: /tmp/sandbox/app cannot take the merge, and is as it was: error: The following untracked working tree files would be overwritten by merge: held Please move or remove them before you merge. Aborting Commit or move what is in the way, and merge again.','{"state": "waiting"}');
INSERT INTO "events" VALUES(103,1.79860214667306375505e+09,'held','keeper','inbox','#12 merge: not merged: /tmp/sandbox/app cannot take the merge, and is as it was: error: The following untracked working tree files would be overwritten by merge: held Please move or remove them before you m…','{"topic": "merge"}');
INSERT INTO "events" VALUES(104,1.79860214684036231035e+09,'held','keeper','warning','notify failed: exit 1: ','{}');
INSERT INTO "events" VALUES(105,1.79860214713301968568e+09,'failure','keeper','rejected','round 2 of 2: failed its check','{}');
INSERT INTO "events" VALUES(106,1.79860214713343405726e+09,'failure','keeper','message','Your work does not pass its check yet. Fix the cause, not the check, then commit and give your outcome again.

`false` failed (exit 1)','{"note": true, "topic": "note"}');
INSERT INTO "events" VALUES(107,1.79860214713368034367e+09,'failure','keeper','state','failed: failed its check, after 2 rounds','{"state": "failed"}');
INSERT INTO "events" VALUES(108,1.79860214715085315706e+09,'failure','keeper','inbox','#14 failure: failed its check, after 2 rounds `false` failed (exit 1)','{"topic": "failure"}');
INSERT INTO "events" VALUES(109,1.79860214726726078985e+09,'failure','keeper','warning','notify failed: exit 1: ','{}');
INSERT INTO "events" VALUES(110,1.79860215398504829408e+09,'limited','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(111,1.79860215419640851017e+09,'limited','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(112,1.79860215527148580546e+09,'limited','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(113,1.79860215555568528173e+09,'limited','keeper','error','You''ve hit your usage limit','{"topic": "usage_limit"}');
INSERT INTO "events" VALUES(114,1.79860215555627107617e+09,NULL,'keeper','inbox','#15 alert: Nothing new starts on claude, as the usage limit is reached. You''ve hit your usage limit','{"topic": "alert"}');
INSERT INTO "events" VALUES(115,1.79860215555649685854e+09,'limited','keeper','state','waiting: the usage limit is reached','{"state": "waiting"}');
INSERT INTO "events" VALUES(116,1.79860215567793297764e+09,NULL,'keeper','warning','notify failed: exit 1: ','{}');
INSERT INTO "events" VALUES(117,1.79860215906570291514e+09,'paused','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(118,1.79860216388406252857e+09,'paused','human','message','#16 human to paused: Not yet delivered.','{"message": 16, "thread": 16, "priority": "normal"}');
CREATE TABLE facts (key TEXT PRIMARY KEY, value JSON NOT NULL);
INSERT INTO "facts" VALUES('identity','["b1e314f8cf138860"]');
INSERT INTO "facts" VALUES('settings_files','[{"tasks.conf": "1798602125818219016 641"}]');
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
INSERT INTO "facts" VALUES('unclear_reply:9','[null]');
INSERT INTO "facts" VALUES('restarts:10','[0]');
INSERT INTO "facts" VALUES('unclear_reply:10','[null]');
INSERT INTO "facts" VALUES('owners_files:9','[{}]');
INSERT INTO "facts" VALUES('owners_files:10','[{}]');
INSERT INTO "facts" VALUES('hand_in:9','[{"resumed": null}]');
INSERT INTO "facts" VALUES('handed_in:9','["6aaf1f45ce8cf3f05209af1d3c3ab8a29387f3c8"]');
INSERT INTO "facts" VALUES('restarts:3','[0]');
INSERT INTO "facts" VALUES('unclear_reply:3','[null]');
INSERT INTO "facts" VALUES('restarts:6','[0]');
INSERT INTO "facts" VALUES('unclear_reply:6','[null]');
INSERT INTO "facts" VALUES('restarts:7','[0]');
INSERT INTO "facts" VALUES('unclear_reply:7','[null]');
INSERT INTO "facts" VALUES('hand_in:10','[{"resumed": null}]');
INSERT INTO "facts" VALUES('restarts:2','[0]');
INSERT INTO "facts" VALUES('unclear_reply:2','[null]');
INSERT INTO "facts" VALUES('handed_in:10','["6aaf1f45ce8cf3f05209af1d3c3ab8a29387f3c8"]');
INSERT INTO "facts" VALUES('weakened_tests:9','[[]]');
INSERT INTO "facts" VALUES('owners_files:6','[{}]');
INSERT INTO "facts" VALUES('owners_files:3','[{}]');
INSERT INTO "facts" VALUES('owners_files:7','[{}]');
INSERT INTO "facts" VALUES('weakened_tests:10','[[]]');
INSERT INTO "facts" VALUES('plan_only:10','[false]');
INSERT INTO "facts" VALUES('plan_only:9','[false]');
INSERT INTO "facts" VALUES('sync_conflicts:10','[false]');
INSERT INTO "facts" VALUES('sources:11','[{"model": "tasks.conf", "merge": "add"}]');
INSERT INTO "facts" VALUES('sync_conflicts:9','[false]');
INSERT INTO "facts" VALUES('warned 6 7','[true]');
INSERT INTO "facts" VALUES('hand_in:6','[{"resumed": null}]');
INSERT INTO "facts" VALUES('handed_in:6','["86a35a17dc9e9a337f953224866c183b28f4ab26"]');
INSERT INTO "facts" VALUES('hand_in:3','[{"resumed": null}]');
INSERT INTO "facts" VALUES('hand_in:7','[{"resumed": null}]');
INSERT INTO "facts" VALUES('handed_in:3','["0bc06e87eb953142aa5e764ecca661c7c5cdd278"]');
INSERT INTO "facts" VALUES('handed_in:7','["5473512c8f0f102cade639be4be5fd63a8df760d"]');
INSERT INTO "facts" VALUES('weakened_tests:6','[[]]');
INSERT INTO "facts" VALUES('weakened_tests:3','[[]]');
INSERT INTO "facts" VALUES('weakened_tests:7','[[]]');
INSERT INTO "facts" VALUES('plan_only:3','[false]');
INSERT INTO "facts" VALUES('sources:12','[{"model": "tasks.conf", "check": "add", "rounds": "add"}]');
INSERT INTO "facts" VALUES('plan_only:7','[false]');
INSERT INTO "facts" VALUES('plan_only:6','[false]');
INSERT INTO "facts" VALUES('sync_conflicts:6','[false]');
INSERT INTO "facts" VALUES('sync_conflicts:7','[false]');
INSERT INTO "facts" VALUES('restarts:11','[0]');
INSERT INTO "facts" VALUES('unclear_reply:11','[null]');
INSERT INTO "facts" VALUES('owners_files:11','[{}]');
INSERT INTO "facts" VALUES('hand_in:11','[{"resumed": null}]');
INSERT INTO "facts" VALUES('handed_in:11','["d779148aa8d62178b1f322e68dbd347e682ee7d0"]');
INSERT INTO "facts" VALUES('weakened_tests:11','[[]]');
INSERT INTO "facts" VALUES('plan_only:11','[false]');
INSERT INTO "facts" VALUES('sync_conflicts:11','[false]');
INSERT INTO "facts" VALUES('restarts:12','[0]');
INSERT INTO "facts" VALUES('unclear_reply:12','[null]');
INSERT INTO "facts" VALUES('owners_files:12','[{}]');
INSERT INTO "facts" VALUES('handed_in:12','["6aaf1f45ce8cf3f05209af1d3c3ab8a29387f3c8"]');
INSERT INTO "facts" VALUES('weakened_tests:12','[[]]');
INSERT INTO "facts" VALUES('landing:11:d779148aa8d62178b1f322e68dbd347e682ee7d0','[["6d2e21187db2c3aa0422cc290a30785a0206a653"]]');
INSERT INTO "facts" VALUES('made_on:6d2e21187db2c3aa0422cc290a30785a0206a653:11','["6aaf1f45ce8cf3f05209af1d3c3ab8a29387f3c8"]');
INSERT INTO "facts" VALUES('advancing:/tmp/sandbox/app','[null]');
INSERT INTO "facts" VALUES('check_failures','[["23baa2aaa3fb46a2dc8084db640022e594b6a578 12 c2d82d47"]]');
INSERT INTO "facts" VALUES('litter:12','[{}]');
INSERT INTO "facts" VALUES('plan_only:12','[false]');
INSERT INTO "facts" VALUES('hand_in:12','[null]');
INSERT INTO "facts" VALUES('told','[{"the-users-own": 14}]');
INSERT INTO "facts" VALUES('sources:13','[{"model": "tasks.conf"}]');
INSERT INTO "facts" VALUES('trusted','[true]');
INSERT INTO "facts" VALUES('pauses','[[{"reason": "the usage limit is reached", "until": null, "by_breaker": false, "account": "claude", "model": null, "alert": 15}]]');
INSERT INTO "facts" VALUES('spool','[["19.24221.json 1798602155329704915"]]');
INSERT INTO "facts" VALUES('root','["/tmp/sandbox/app"]');
INSERT INTO "facts" VALUES('sources:14','[{"model": "tasks.conf"}]');
INSERT INTO "facts" VALUES('runs_counted_since:14','[1798602163.860492]');
INSERT INTO "facts" VALUES('last_feedback:14','[null]');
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
INSERT INTO "messages" VALUES(1,1.79860213322090744972e+09,4,'keeper','agent','reminder','Your last message had no clear outcome, and nobody may be watching this session. If work remains that you can do, do it now. Then give your account again, and end it with one line: `OUTCOME: done` if the whole task is finished, or `OUTCOME: blocked` with what you need from the user.
','closed',1,NULL,0,NULL,'Done.','{"run": 10, "way": "stdin", "at": 1798602134.0750287, "tries": 1}');
INSERT INTO "messages" VALUES(2,1.79860213345154118535e+09,1,'keeper','human','permission','make deploy

(the gatekeeper is off)','open',1,NULL,1,NULL,'','{"run": 1, "digest": "00d7b1116477e835", "key": "72824e404febb946bd42b5eba006a23b", "command": "make deploy"}');
INSERT INTO "messages" VALUES(3,1.79860213382861256598e+09,2,'keeper','human','plan','First think.','open',1,NULL,1,NULL,'','{"subject": "plan-346ee2da"}');
INSERT INTO "messages" VALUES(4,1.79860213727846121782e+09,6,'keeper','agent','note','Another task, `right`, is changing some of the same files as you, in its own worktree:

- same

Its job, which is not yours: RUN: echo right > same SAY: All good.\nOUTCOME: done

Go on with your own task. Both branches will be merged, so keep your edits to these files small, do not reformat or move code in them without need, and leave the other worktree alone. This needs no reply.','sent',1,NULL,0,NULL,'','{"run": 5, "way": "hook", "at": 1798602137.877989, "tries": 1}');
INSERT INTO "messages" VALUES(5,1.79860213727875280385e+09,7,'keeper','agent','note','Another task, `left`, is changing some of the same files as you, in its own worktree:

- same

Its job, which is not yours: RUN: echo left > same SAY: All good.\nOUTCOME: done

Go on with your own task. Both branches will be merged, so keep your edits to these files small, do not reformat or move code in them without need, and leave the other worktree alone. This needs no reply.','sent',1,NULL,0,NULL,'','{"run": 8, "way": "hook", "at": 1798602137.8783712, "tries": 1}');
INSERT INTO "messages" VALUES(6,1.79860213802580475809e+09,4,'keeper','human','question','ended its turn with no outcome:

Done.','open',1,NULL,1,NULL,'','{"done": true}');
INSERT INTO "messages" VALUES(7,1.79860214038494110105e+09,5,'keeper','human','choice','its reviewer named no winner among choice-try1, choice-try2

Both are fine.','open',1,NULL,1,NULL,'','{"among": ["choice-try1", "choice-try2"]}');
INSERT INTO "messages" VALUES(8,1.79860214055257487293e+09,3,'keeper','human','approval','passed its gates, and waits for your approval

All good.

 a | 1 +
 1 file changed, 1 insertion(+)','open',1,NULL,1,NULL,'','{"subject": "0bc06e87eb953142aa5e764ecca661c7c5cdd278"}');
INSERT INTO "messages" VALUES(9,1.79860214079917049402e+09,11,'task:held','human','message','Hello.','open',1,NULL,1,NULL,'','{}');
INSERT INTO "messages" VALUES(10,1.79860214223042345045e+09,8,'keeper','human','conflict','could not start: the work of its prerequisites (left right) conflicts in same. `supervisor merge left right` has their agents resolve it. Then resume this task.','open',1,NULL,1,NULL,'','{}');
INSERT INTO "messages" VALUES(11,1.79860214438432288166e+09,12,'keeper','agent','feedback','Your work does not pass its check yet. Fix the cause, not the check, then commit and give your outcome again.

`false` failed (exit 1)','closed',1,NULL,0,NULL,'','{"run": 15, "way": "paste", "at": 1798602144.5623777, "tries": 1}');
INSERT INTO "messages" VALUES(12,1.79860214667291760451e+09,11,'keeper','human','merge','not merged: /tmp/sandbox/app cannot take the merge, and is as it was: error: The following untracked working tree files would be overwritten by merge:
	held
Please move or remove them before you merge.
Aborting Commit or move what is in the way, and merge again.','open',1,NULL,1,NULL,'','{"into": "main", "again": true}');
INSERT INTO "messages" VALUES(13,1.79860214713349676135e+09,12,'keeper','agent','note','Your work does not pass its check yet. Fix the cause, not the check, then commit and give your outcome again.

`false` failed (exit 1)','sent',1,NULL,0,NULL,'','{"run": 15, "way": "hook", "at": 1798602147.195106, "tries": 1}');
INSERT INTO "messages" VALUES(14,1.79860214715073084834e+09,12,'keeper','human','failure','failed its check, after 2 rounds

`false` failed (exit 1)','open',1,NULL,1,NULL,'','{}');
INSERT INTO "messages" VALUES(15,1.79860215555615830414e+09,NULL,'keeper','human','alert','Nothing new starts on claude, as the usage limit is reached.

You''ve hit your usage limit','open',1,NULL,1,NULL,'','{}');
INSERT INTO "messages" VALUES(16,1.79860216385977768902e+09,14,'human','agent','message','Not yet delivered.','open',1,NULL,0,NULL,'','{}');
CREATE TABLE meters (
        task_id INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
        name TEXT NOT NULL,
        reading JSON NOT NULL,
        PRIMARY KEY (task_id, name)
    );
INSERT INTO "meters" VALUES(4,'/tmp/sandbox/app/.git/supervisor/runs/4/output','[144]');
INSERT INTO "meters" VALUES(9,'/tmp/sandbox/scripts/1c0b7130-5c81-4b0b-95ef-bd1df674a705.jsonl','[139]');
INSERT INTO "meters" VALUES(10,'/tmp/sandbox/scripts/cfc6a951-cc98-4f0e-88f9-dda96ac5db74.jsonl','[139]');
INSERT INTO "meters" VALUES(1,'/tmp/sandbox/scripts/698e48ee-5cff-4f71-b34a-1c48fde2b6fa.jsonl','[124]');
INSERT INTO "meters" VALUES(2,'/tmp/sandbox/scripts/29ca55ed-b839-4db5-8aa6-7561fee08776.jsonl','[120]');
INSERT INTO "meters" VALUES(3,'/tmp/sandbox/scripts/0461c7ac-45c6-4433-8d80-9b23508a51a2.jsonl','[153]');
INSERT INTO "meters" VALUES(6,'/tmp/sandbox/scripts/542cc9ea-a667-46ee-8e25-fc9dd7d52ed0.jsonl','[155]');
INSERT INTO "meters" VALUES(7,'/tmp/sandbox/scripts/d96b5db7-10a4-44dc-8195-47cb56fd42a4.jsonl','[157]');
INSERT INTO "meters" VALUES(4,'/tmp/sandbox/scripts/dfe0a7ec-b53d-4fd6-a7a0-02d572b758ae.jsonl','[508]');
INSERT INTO "meters" VALUES(4,'/tmp/sandbox/app/.git/supervisor/runs/10/output','[143]');
INSERT INTO "meters" VALUES(11,'/tmp/sandbox/scripts/6dff42e1-b881-4dce-b7d6-c997e48b8a8e.jsonl','[110]');
INSERT INTO "meters" VALUES(5,'/tmp/sandbox/app/.git/supervisor/runs/13/output','[152]');
INSERT INTO "meters" VALUES(12,'/tmp/sandbox/scripts/a1cd5804-53d7-48cd-b3fd-c5c0ad2ff514.jsonl','[358]');
INSERT INTO "meters" VALUES(13,'/tmp/sandbox/scripts/51e344da-f772-440e-b79f-5b33a009b911.jsonl','[116]');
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
INSERT INTO "runs" VALUES(1,1,'agent',1.7986021300178902149e+09,0,'19eb394f1c0e','claude','sonnet',NULL,0,0,'',19482,'/tmp/sandbox/tmux-0/default',19461,'%2',1.79860213345088148116e+09,1,'["d559979b93ce4a1f9dceb609967cccf5 00d7b1116477e835"]',NULL,'/tmp/sandbox/scripts/698e48ee-5cff-4f71-b34a-1c48fde2b6fa.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(2,2,'agent',1.79860213005857872965e+09,0,'19eb394f1c0e','claude','sonnet','planner',0,0,'',19484,'/tmp/sandbox/tmux-0/default',19461,'%3',1798602132.96189,1,'["f47ca5c9c32d4e00b07ea3a6f2cf4473 83e2f1a0ba6fca6d"]','83e2f1a0ba6fca6d','/tmp/sandbox/scripts/29ca55ed-b839-4db5-8aa6-7561fee08776.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(3,3,'agent',1.79860213005926537514e+09,0,'19eb394f1c0e','claude','sonnet',NULL,0,0,'',19489,'/tmp/sandbox/tmux-0/default',19461,'%4',1.79860213238689684868e+09,0,'[]',NULL,'/tmp/sandbox/scripts/0461c7ac-45c6-4433-8d80-9b23508a51a2.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(4,4,'agent',1.79860213005989074712e+09,1,'19eb394f1c0e','claude','sonnet',NULL,0,0,'',19454,NULL,NULL,NULL,1.79860213147253704063e+09,0,'[]',NULL,'/tmp/sandbox/scripts/dfe0a7ec-b53d-4fd6-a7a0-02d572b758ae.jsonl',0,0,1.79860213321978449816e+09,0,0,'',NULL);
INSERT INTO "runs" VALUES(5,6,'agent',1.79860213006041216856e+09,0,'19eb394f1c0e','claude','sonnet',NULL,0,0,'',19494,'/tmp/sandbox/tmux-0/default',19461,'%5',1.79860213238827657692e+09,0,'[]',NULL,'/tmp/sandbox/scripts/542cc9ea-a667-46ee-8e25-fc9dd7d52ed0.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(6,9,'agent',1.79860213043771290783e+09,0,'19eb394f1c0e','claude','sonnet',NULL,0,0,'',19464,'/tmp/sandbox/tmux-0/default',19461,'%0',1798602131.26737,0,'[]',NULL,'/tmp/sandbox/scripts/1c0b7130-5c81-4b0b-95ef-bd1df674a705.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(7,10,'agent',1.79860213044034361832e+09,0,'19eb394f1c0e','claude','sonnet',NULL,0,0,'',19467,'/tmp/sandbox/tmux-0/default',19461,'%1',1.79860213130718684195e+09,0,'[]',NULL,'/tmp/sandbox/scripts/cfc6a951-cc98-4f0e-88f9-dda96ac5db74.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(8,7,'agent',1.79860213088335943228e+09,0,'19eb394f1c0e','claude','sonnet',NULL,0,0,'',19520,'/tmp/sandbox/tmux-0/default',19461,'%6',1.79860213249925613406e+09,0,'[]',NULL,'/tmp/sandbox/scripts/d96b5db7-10a4-44dc-8195-47cb56fd42a4.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(9,7,'commit',1.79860213397644400599e+09,1,'19eb394f1c0e','claude',NULL,NULL,0,0,'f53110e2',20062,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860213767284870143e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(10,4,'agent',1.79860213407474875445e+09,1,'19eb394f1c0e','claude','sonnet',NULL,0,0,'',20078,NULL,NULL,NULL,1.79860213488645839688e+09,0,'[]',NULL,'/tmp/sandbox/scripts/dfe0a7ec-b53d-4fd6-a7a0-02d572b758ae.jsonl',0,0,1.79860213801526021954e+09,0,0,'',NULL);
INSERT INTO "runs" VALUES(11,6,'commit',1.79860213409950184821e+09,1,'19eb394f1c0e','claude',NULL,NULL,0,0,'3fb9ca7a',20071,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860213750276255609e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(12,3,'commit',1.79860213414218401907e+09,1,'19eb394f1c0e','claude',NULL,NULL,0,0,'1c077f38',20088,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860213789852213866e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(13,5,'review',1.79860213780423450471e+09,1,'19eb394f1c0e','claude','judge',NULL,0,0,'compare 1798602136.2804625',20738,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.7986021402180321217e+09,0,0,'comparison: Both are fine.',NULL);
INSERT INTO "runs" VALUES(14,11,'agent',1.79860213806693887712e+09,0,'91b079cacb74','claude','sonnet',NULL,0,0,'',20769,'/tmp/sandbox/tmux-0/default',19461,'%7',1.79860214138128185271e+09,0,'[]',NULL,'/tmp/sandbox/scripts/6dff42e1-b881-4dce-b7d6-c997e48b8a8e.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(15,12,'agent',1.79860214074956297879e+09,0,'76db7733bff0','claude','sonnet',NULL,0,0,'',21252,'/tmp/sandbox/tmux-0/default',19461,'%8',1.79860214484057474131e+09,0,'[]',NULL,'/tmp/sandbox/scripts/a1cd5804-53d7-48cd-b3fd-c5c0ad2ff514.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(16,11,'commit',1.79860214210662651065e+09,1,'91b079cacb74','claude',NULL,NULL,0,0,'6adda80d',21461,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860214343077373503e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(17,12,'check',1.79860214305782938008e+09,1,'76db7733bff0','claude',NULL,NULL,0,0,'',21574,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860214424016976353e+09,1,0,'false: failed (exit 1)',NULL);
INSERT INTO "runs" VALUES(18,12,'check',1.79860214574138927465e+09,1,'76db7733bff0','claude',NULL,NULL,0,0,'',22014,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860214700734877581e+09,1,0,'false: failed (exit 1)',NULL);
INSERT INTO "runs" VALUES(19,13,'agent',1.7986021546507637501e+09,0,'a11438690492','claude','sonnet',NULL,0,0,'',24129,'/tmp/sandbox/tmux-0/default',19461,'%9',1.79860215555521178246e+09,0,'[]',NULL,'/tmp/sandbox/scripts/51e344da-f772-440e-b79f-5b33a009b911.jsonl',0,0,NULL,NULL,0,'',NULL);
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
INSERT INTO "tasks" VALUES(1,'permission','{"name": "permission", "branch": "permission", "prompt": "ASK: make deploy", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','asks for permission: make deploy (the gatekeeper is off)',1.79860213345118021962e+09,1.79860212944926571845e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',0,'19eb394f1c0e','main','6aaf1f45ce8cf3f05209af1d3c3ab8a29387f3c8','6aaf1f45ce8cf3f05209af1d3c3ab8a29387f3c8','/tmp/sandbox/app-permission',1,1,1,21208,'698e48ee-5cff-4f71-b34a-1c48fde2b6fa','/tmp/sandbox/scripts/698e48ee-5cff-4f71-b34a-1c48fde2b6fa.jsonl',NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,1.94781446456909179687e+00,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(2,'plan','{"name": "plan", "branch": "plan", "prompt": "PLAN: First think.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "plan", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": true, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','has a plan for you: First think.',1.79860213382816386219e+09,1.79860212947653031346e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',1,'19eb394f1c0e','main','6aaf1f45ce8cf3f05209af1d3c3ab8a29387f3c8','6aaf1f45ce8cf3f05209af1d3c3ab8a29387f3c8','/tmp/sandbox/app-plan',1,1,1,20887,'29ca55ed-b839-4db5-8aa6-7561fee08776','/tmp/sandbox/scripts/29ca55ed-b839-4db5-8aa6-7561fee08776.jsonl',NULL,'First think.',0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,1.64537072181701660156e+00,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(3,'approval','{"name": "approval", "branch": "approval", "prompt": "RUN: echo x > a\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": true, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','passed its gates, and waits for your approval',1.79860214055176806445e+09,1.79860212948652386667e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',2,'19eb394f1c0e','main','6aaf1f45ce8cf3f05209af1d3c3ab8a29387f3c8','6aaf1f45ce8cf3f05209af1d3c3ab8a29387f3c8','/tmp/sandbox/app-approval',1,1,1,26397,'0461c7ac-45c6-4433-8d80-9b23508a51a2','/tmp/sandbox/scripts/0461c7ac-45c6-4433-8d80-9b23508a51a2.jsonl','All good.',NULL,0,'0bc06e87eb953142aa5e764ecca661c7c5cdd278',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,8.60948324203491210937e-01,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(4,'question','{"name": "question", "branch": "question", "prompt": "SAY: Hello.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": true, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','ended its turn with no outcome: Done.',1.79860213802334856984e+09,1.79860212948728394504e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',3,'19eb394f1c0e','main','6aaf1f45ce8cf3f05209af1d3c3ab8a29387f3c8','6aaf1f45ce8cf3f05209af1d3c3ab8a29387f3c8','/tmp/sandbox/app-question',1,1,1,28825,'dfe0a7ec-b53d-4fd6-a7a0-02d572b758ae','/tmp/sandbox/scripts/dfe0a7ec-b53d-4fd6-a7a0-02d572b758ae.jsonl','Hello.

Done.',NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,5.15902447700500488281e+00,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(5,'choice','{"name": "choice", "branch": "choice", "prompt": "SAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": "judge", "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 2, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','its reviewer named no winner among choice-try1, choice-try2',1.79860214038437962527e+09,1.79860212948781228066e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',4,'19eb394f1c0e','main','6aaf1f45ce8cf3f05209af1d3c3ab8a29387f3c8',NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(6,'left','{"name": "left", "branch": "left", "prompt": "RUN: echo left > same\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860214087570738795e+09,1.7986021294883365631e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',5,'19eb394f1c0e','main','6aaf1f45ce8cf3f05209af1d3c3ab8a29387f3c8','6aaf1f45ce8cf3f05209af1d3c3ab8a29387f3c8','/tmp/sandbox/app-left',1,1,1,22185,'542cc9ea-a667-46ee-8e25-fc9dd7d52ed0','/tmp/sandbox/scripts/542cc9ea-a667-46ee-8e25-fc9dd7d52ed0.jsonl','All good.',NULL,0,'86a35a17dc9e9a337f953224866c183b28f4ab26',NULL,0,NULL,0,NULL,NULL,NULL,'[{"task": "right", "files": ["same"], "conflict": true}]',NULL,NULL,NULL,8.863010406494140625e-01,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(7,'right','{"name": "right", "branch": "right", "prompt": "RUN: echo right > same\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860214091380023952e+09,1.79860212948881745343e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',6,'19eb394f1c0e','main','6aaf1f45ce8cf3f05209af1d3c3ab8a29387f3c8','6aaf1f45ce8cf3f05209af1d3c3ab8a29387f3c8','/tmp/sandbox/app-right',1,1,1,20617,'d96b5db7-10a4-44dc-8195-47cb56fd42a4','/tmp/sandbox/scripts/d96b5db7-10a4-44dc-8195-47cb56fd42a4.jsonl','All good.',NULL,0,'5473512c8f0f102cade639be4be5fd63a8df760d',NULL,0,NULL,0,NULL,NULL,NULL,'[{"task": "left", "files": ["same"], "conflict": true}]',NULL,NULL,NULL,1.10520839691162109375e-01,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(8,'conflict','{"name": "conflict", "branch": "conflict", "prompt": "Do conflict.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": ["left", "right"], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','could not start: the work of its prerequisites (left right) conflicts in same. `supervisor merge left right` has their agents resolve it. Then resume this task.',1.7986021422296681404e+09,1.79860212948930764205e+09,'["left", "right"]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',7,'19eb394f1c0e','main','6aaf1f45ce8cf3f05209af1d3c3ab8a29387f3c8',NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(9,'choice-try1','{"name": "choice-try1", "branch": "choice-try1", "prompt": "SAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": "judge", "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860213569742321965e+09,1.79860212969035768507e+09,'[]',0,NULL,0,NULL,'',5,'19eb394f1c0e','main','6aaf1f45ce8cf3f05209af1d3c3ab8a29387f3c8','6aaf1f45ce8cf3f05209af1d3c3ab8a29387f3c8','/tmp/sandbox/app-choice-try1',1,1,1,21233,'1c0b7130-5c81-4b0b-95ef-bd1df674a705','/tmp/sandbox/scripts/1c0b7130-5c81-4b0b-95ef-bd1df674a705.jsonl','All good.',NULL,0,'6aaf1f45ce8cf3f05209af1d3c3ab8a29387f3c8',NULL,0,NULL,0,NULL,NULL,NULL,'[]',5,NULL,NULL,1.98421955108642578125e-01,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(10,'choice-try2','{"name": "choice-try2", "branch": "choice-try2", "prompt": "SAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": "judge", "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.7986021354027841091e+09,1.79860212969121313099e+09,'[]',0,NULL,0,NULL,'',6,'19eb394f1c0e','main','6aaf1f45ce8cf3f05209af1d3c3ab8a29387f3c8','6aaf1f45ce8cf3f05209af1d3c3ab8a29387f3c8','/tmp/sandbox/app-choice-try2',1,1,1,20600,'cfc6a951-cc98-4f0e-88f9-dda96ac5db74','/tmp/sandbox/scripts/cfc6a951-cc98-4f0e-88f9-dda96ac5db74.jsonl','All good.',NULL,0,'6aaf1f45ce8cf3f05209af1d3c3ab8a29387f3c8',NULL,0,NULL,0,NULL,NULL,NULL,'[]',5,NULL,NULL,2.1004390716552734375e-01,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(11,'held','{"name": "held", "branch": "held", "prompt": "Do held.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "auto", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','not merged: /tmp/sandbox/app cannot take the merge, and is as it was: error: The following untracked working tree files would be overwritten by merge: held Please move or remove them before you merge. Aborting Commit or move what is in the way, and merge again.',1.79860214667237782479e+09,1.79860213563578891756e+09,'[]',0,NULL,0,NULL,'',8,'91b079cacb74','main','6aaf1f45ce8cf3f05209af1d3c3ab8a29387f3c8','6aaf1f45ce8cf3f05209af1d3c3ab8a29387f3c8','/tmp/sandbox/app-held',1,1,1,29510,'6dff42e1-b881-4dce-b7d6-c997e48b8a8e','/tmp/sandbox/scripts/6dff42e1-b881-4dce-b7d6-c997e48b8a8e.jsonl','All good.',NULL,0,'d779148aa8d62178b1f322e68dbd347e682ee7d0',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,2.06480288505554199218e+00,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(12,'failure','{"name": "failure", "branch": "failure", "prompt": "Do failure.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": "false", "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 2, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','failed','failed its check, after 2 rounds',1.79860214713367128373e+09,1798602139.9119,'[]',0,NULL,0,NULL,'',9,'76db7733bff0','main','6aaf1f45ce8cf3f05209af1d3c3ab8a29387f3c8','6aaf1f45ce8cf3f05209af1d3c3ab8a29387f3c8','/tmp/sandbox/app-failure',1,1,1,21205,'a1cd5804-53d7-48cd-b3fd-c5c0ad2ff514','/tmp/sandbox/scripts/a1cd5804-53d7-48cd-b3fd-c5c0ad2ff514.jsonl','All good.',NULL,0,NULL,NULL,2,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,6.71916723251342773437e-01,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(13,'limited','{"name": "limited", "branch": "limited", "prompt": "Do limited.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','the usage limit is reached',1.7986021555564870835e+09,1.7986021539799115658e+09,'[]',0,NULL,0,NULL,'',10,'a11438690492','main','6aaf1f45ce8cf3f05209af1d3c3ab8a29387f3c8','6aaf1f45ce8cf3f05209af1d3c3ab8a29387f3c8','/tmp/sandbox/app-limited',1,1,1,26041,'51e344da-f772-440e-b79f-5b33a009b911','/tmp/sandbox/scripts/51e344da-f772-440e-b79f-5b33a009b911.jsonl',NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,2.85014390945434570312e-01,0,0,0,0,0.0,1,0,NULL);
INSERT INTO "tasks" VALUES(14,'paused','{"name": "paused", "branch": "paused", "prompt": "Do paused.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','queued','paused until you answer the alert in the inbox: the usage limit is reached',1.79860215903876972196e+09,1.79860215903876972196e+09,'[]',0,NULL,0,NULL,'',11,'bfd847b335d5','main','6aaf1f45ce8cf3f05209af1d3c3ab8a29387f3c8',NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,0,0,NULL);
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
