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
INSERT INTO "events" VALUES(1,1.79860207182040095327e+09,'permission','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(2,1.79860207182092094423e+09,'plan','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(3,1.79860207182123899459e+09,'approval','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(4,1.79860207189873266223e+09,'question','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(5,1.79860207189910960194e+09,'choice','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(6,1.79860207189939141272e+09,'left','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(7,1.79860207189968085289e+09,'right','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(8,1.79860207189995074264e+09,'conflict','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(9,1.7986020720067481995e+09,'permission','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(10,1.79860207200732183461e+09,'plan','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(11,1.79860207200751805308e+09,'approval','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(12,1.79860207200772285462e+09,'question','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(13,1.79860207200789570811e+09,'choice','keeper','state','blocked: waits for its tries','{"state": "blocked"}');
INSERT INTO "events" VALUES(14,1.7986020720427291393e+09,'choice-try1','keeper','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(15,1.7986020720430550575e+09,'choice-try2','keeper','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(16,1.79860207204332900052e+09,'left','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(17,1798602072.04353,'right','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(18,1.79860207204373168943e+09,'conflict','keeper','state','blocked: waits for left, right','{"state": "blocked"}');
INSERT INTO "events" VALUES(19,1.79860207225486159327e+09,'choice-try1','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(20,1.79860207225525712965e+09,'choice-try2','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(21,1.79860207324281787871e+09,'question','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(22,1.79860207357888817782e+09,'plan','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(23,1.79860207357946276672e+09,'permission','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(24,1.79860207357996034621e+09,'left','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(25,1.79860207374383115766e+09,'approval','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(26,1.7986020737444140911e+09,'permission','task:permission','tool','make deploy','{"tool": "Bash"}');
INSERT INTO "events" VALUES(27,1.79860207374561452864e+09,'choice-try1','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(28,1.79860207377843427656e+09,'plan','task:plan','tool','First think.','{"tool": "ExitPlanMode"}');
INSERT INTO "events" VALUES(29,1.79860207377991271025e+09,'left','task:left','tool','echo left > same','{"tool": "Bash"}');
INSERT INTO "events" VALUES(30,1.7986020737803947926e+09,'choice-try2','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(31,1.79860207378147363664e+09,'approval','task:approval','tool','echo x > a','{"tool": "Bash"}');
INSERT INTO "events" VALUES(32,1.7986020741294674873e+09,'choice-try1','task:choice-try1','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(33,1.79860207415169596678e+09,'choice-try1','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(34,1.7986020741536445618e+09,'left','task:left','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(35,1.79860207420626306532e+09,'left','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(36,1.79860207420701336857e+09,'right','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(37,1.79860207420768475534e+09,'approval','task:approval','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(38,1.79860207420803165437e+09,'approval','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(39,1.79860207420858788491e+09,'choice-try2','task:choice-try2','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(40,1.79860207420891094203e+09,'choice-try2','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(41,1.79860207428618311883e+09,'right','task:right','tool','echo right > same','{"tool": "Bash"}');
INSERT INTO "events" VALUES(42,1.79860207487938809391e+09,'permission','rules','permission','ask: make deploy (the gatekeeper is off)','{"decision": "ask", "tool": "Bash", "reason": "the gatekeeper is off"}');
INSERT INTO "events" VALUES(43,1.79860207496080589297e+09,'plan','rules','permission','ask: First think. (a plan needs your approval)','{"decision": "ask", "tool": "ExitPlanMode", "reason": "a plan needs your approval"}');
INSERT INTO "events" VALUES(44,1.79860207562990117072e+09,'choice-try2','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(45,1.79860207576488661772e+09,'right','task:right','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(46,1.79860207576533865933e+09,'right','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(47,1.79860207576590013498e+09,'permission','keeper','state','waiting: asks for permission: make deploy (the gatekeeper is off)','{"state": "waiting"}');
INSERT INTO "events" VALUES(48,1.79860207582289171211e+09,'permission','keeper','inbox','#1 permission: make deploy (the gatekeeper is off)','{"topic": "permission"}');
INSERT INTO "events" VALUES(49,1.79860207582347702984e+09,'plan','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(50,1.79860207620237898826e+09,'choice-try1','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(51,1.79860207628224086761e+09,'plan','keeper','state','waiting: has a plan for you: First think.','{"state": "waiting"}');
INSERT INTO "events" VALUES(52,1.79860207628278684615e+09,'plan','keeper','inbox','#2 plan: First think.','{"topic": "plan"}');
INSERT INTO "events" VALUES(53,1.79860207654950189594e+09,'permission','keeper','warning','notify failed: exit 1: ','{}');
INSERT INTO "events" VALUES(54,1.79860207689017605778e+09,'choice','keeper','state','checking: compares its tries','{"state": "checking"}');
INSERT INTO "events" VALUES(55,1.79860207726712965966e+09,'question','task:question','reply','Hello.','{}');
INSERT INTO "events" VALUES(56,1.79860207726786398884e+09,'question','keeper','message','Your last message had no clear outcome, and nobody is watching this session. If work remains that you can do, do it now. Then give your account again, and end it with one line: `OUTCOME: done` if the whole task is finished, or `OUTCOME: blocked` with what you need from the user.
','{"note": false}');
INSERT INTO "events" VALUES(57,1.79860207726867532725e+09,'question','keeper','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(58,1.79860207747792458536e+09,'question','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(59,1.79860207709605455402e+09,'plan','keeper','warning','notify failed: exit 1: ','{}');
INSERT INTO "events" VALUES(60,1.79860207778742122643e+09,'left','keeper','message','Another task, `right`, is changing some of the same files as you, in its own worktree:

- same

Its job, which is not yours: RUN: echo right > same SAY: All good.\nOUTCOME: done

Go on with your own task. Both branches will be merged, so keep your edits to these files small, do not reformat or move code in them without need, and leave the other worktree alone. This needs no reply.','{"note": true}');
INSERT INTO "events" VALUES(61,1.798602077788365364e+09,'right','keeper','message','Another task, `left`, is changing some of the same files as you, in its own worktree:

- same

Its job, which is not yours: RUN: echo left > same SAY: All good.\nOUTCOME: done

Go on with your own task. Both branches will be merged, so keep your edits to these files small, do not reformat or move code in them without need, and leave the other worktree alone. This needs no reply.','{"note": true}');
INSERT INTO "events" VALUES(62,1.79860207910241842264e+09,'question','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(63,1.79860207910395956043e+09,'question','keeper','delivered','reminder #3','{"message": 3}');
INSERT INTO "events" VALUES(64,1.79860208031422281267e+09,'left','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(65,1.79860208039756774896e+09,'approval','keeper','state','waiting: passed its gates, and waits for your approval','{"state": "waiting"}');
INSERT INTO "events" VALUES(66,1.79860208043210792537e+09,'approval','keeper','inbox','#6 approval: passed its gates, and waits for your approval All good. a | 1 + 1 file changed, 1 insertion(+)','{"topic": "approval"}');
INSERT INTO "events" VALUES(67,1.79860208062250614166e+09,'right','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(68,1.79860208067696237567e+09,'approval','keeper','warning','notify failed: exit 1: ','{}');
INSERT INTO "events" VALUES(69,1.79860208091688084609e+09,'conflict','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(70,1.79860208108744287487e+09,'choice','keeper','state','waiting: its reviewer named no winner among choice-try1, choice-try2','{"state": "waiting"}');
INSERT INTO "events" VALUES(71,1.79860208108816146846e+09,'choice','keeper','inbox','#7 choice: its reviewer named no winner among choice-try1, choice-try2 Both are fine.','{"topic": "choice"}');
INSERT INTO "events" VALUES(72,1.79860208142396116263e+09,'conflict','keeper','state','waiting: could not start: the work of its prerequisites (left right) conflicts in same. `supervisor merge left right` has their agents resolve it. Then resume this task.','{"state": "waiting"}');
INSERT INTO "events" VALUES(73,1.79860208142573356621e+09,'conflict','keeper','inbox','#8 conflict: could not start: the work of its prerequisites (left right) conflicts in same. `supervisor merge left right` has their agents resolve it. Then resume this task.','{"topic": "conflict"}');
INSERT INTO "events" VALUES(74,1.79860208148465442658e+09,'question','task:question','reply','Done.','{}');
INSERT INTO "events" VALUES(75,1.79860208148523306845e+09,'question','keeper','state','waiting: ended its turn with no outcome: Done.','{"state": "waiting"}');
INSERT INTO "events" VALUES(76,1.79860208148567199707e+09,'question','keeper','inbox','#9 question: ended its turn with no outcome: Done. Done.','{"topic": "question"}');
INSERT INTO "events" VALUES(77,1.7986020816583132743e+09,'choice','keeper','warning','notify failed: exit 1: ','{}');
INSERT INTO "events" VALUES(78,1.79860208170639824867e+09,'conflict','keeper','warning','notify failed: exit 1: ','{}');
INSERT INTO "events" VALUES(79,1.79860208215302610395e+09,'held','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(80,1.79860208174691820143e+09,'question','keeper','warning','notify failed: exit 1: ','{}');
INSERT INTO "events" VALUES(81,1.79860208232911062244e+09,'held','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(82,1.79860208307536530497e+09,'held','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(83,1.79860208322913336757e+09,'held','task:held','tool','supervisor send @human Hello.','{"tool": "Bash"}');
INSERT INTO "events" VALUES(84,1.79860208425173902506e+09,'held','keeper','inbox','#10 message: Hello.','{"topic": "message"}');
INSERT INTO "events" VALUES(85,1.79860208425199675566e+09,'held','task:held','message','#10 held to @human: Hello.','{"message": 10, "thread": 10, "priority": "normal"}');
INSERT INTO "events" VALUES(86,1.7986020844077708721e+09,'held','keeper','warning','notify failed: exit 1: ','{}');
INSERT INTO "events" VALUES(87,1.79860208463175415987e+09,'held','task:held','tool','echo x > held','{"tool": "Bash"}');
INSERT INTO "events" VALUES(88,1.79860208469210052493e+09,'held','task:held','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(89,1.79860208469258499143e+09,'held','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(90,1.79860208614741110804e+09,'held','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(91,1.79860208663248920439e+09,'failure','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(92,1.79860208685143756861e+09,'failure','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(93,1.79860208765051126484e+09,'failure','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(94,1.79860208770362758638e+09,'failure','task:failure','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(95,1.7986020877040691376e+09,'failure','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(96,1.79860208786707663538e+09,'held','keeper','state','waiting: not merged: /tmp/sandbox/app cannot take the merge, and is as it was: error: The following untracked working tree files would be overwritten by merge: held Please move or remove them before you merge. Aborting Commit or move what is in the way, and merge again.','{"state": "waiting"}');
INSERT INTO "events" VALUES(97,1.798602087867787838e+09,'held','keeper','inbox','#11 merge: not merged: /tmp/sandbox/app cannot take the merge, and is as it was: error: The following untracked working tree files would be overwritten by merge: held Please move or remove them before you m…','{"topic": "merge"}');
INSERT INTO "events" VALUES(98,1.7986020879744255542e+09,'held','keeper','warning','notify failed: exit 1: ','{}');
INSERT INTO "events" VALUES(99,1.79860208877311229707e+09,'failure','keeper','rejected','try 1 of 2: failed its check','{}');
INSERT INTO "events" VALUES(100,1.7986020887736763954e+09,'failure','keeper','message','Your work does not pass its check yet. Fix the cause, not the check, then commit and give your outcome again.

`false` failed (exit 1)','{"note": false}');
INSERT INTO "events" VALUES(101,1.7986020887899105549e+09,'failure','keeper','state','working: has a new message','{"state": "working"}');
INSERT INTO "events" VALUES(102,1.79860208895123839384e+09,'failure','keeper','delivered','feedback #12','{"message": 12}');
INSERT INTO "events" VALUES(103,1.79860208904848408698e+09,'failure','task:failure','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(104,1.79860208904888391493e+09,'failure','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(105,1.79860209044191861156e+09,'failure','keeper','rejected','try 2 of 2: failed its check','{}');
INSERT INTO "events" VALUES(106,1.79860209044241476056e+09,'failure','keeper','message','Your work does not pass its check yet. Fix the cause, not the check, then commit and give your outcome again.

`false` failed (exit 1)','{"note": true}');
INSERT INTO "events" VALUES(107,1.79860209044263935087e+09,'failure','keeper','state','failed: failed its check, after 2 rounds','{"state": "failed"}');
INSERT INTO "events" VALUES(108,1.79860209044304156299e+09,'failure','keeper','inbox','#14 failure: failed its check, after 2 rounds `false` failed (exit 1)','{"topic": "failure"}');
INSERT INTO "events" VALUES(109,1.79860209055636096004e+09,'failure','keeper','warning','notify failed: exit 1: ','{}');
INSERT INTO "events" VALUES(110,1.7986020962322566509e+09,'limited','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(111,1.79860209633216309543e+09,'limited','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(112,1.79860209742288351059e+09,'limited','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(113,1.79860209749488210678e+09,'limited','keeper','error','You''ve hit your usage limit','{"topic": "usage_limit"}');
INSERT INTO "events" VALUES(114,1.79860209749535131457e+09,NULL,'keeper','inbox','#15 alert: Nothing new starts, as the usage limit is reached. You''ve hit your usage limit','{"topic": "alert"}');
INSERT INTO "events" VALUES(115,1.79860209749552536016e+09,'limited','keeper','state','waiting: the usage limit is reached','{"state": "waiting"}');
INSERT INTO "events" VALUES(116,1.79860209764619565007e+09,NULL,'keeper','warning','notify failed: exit 1: ','{}');
INSERT INTO "events" VALUES(117,1.79860210067604660982e+09,'paused','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(118,1.79860210483117866518e+09,'paused','human','message','#16 human to paused: Not yet delivered.','{"message": 16, "thread": 16, "priority": "normal"}');
CREATE TABLE facts (key TEXT PRIMARY KEY, value JSON NOT NULL);
INSERT INTO "facts" VALUES('billing','[null]');
INSERT INTO "facts" VALUES('settings','[{"max_parallel": 12, "stagger": 0.0, "gatekeeper": "off", "worktrees": null, "merge_strategy": "merge", "daily_budget": null, "spend_breaker": null, "max_depth": 2, "max_children": 8, "stall_after": 600.0, "notify": "false", "wait_for_reset": false}]');
INSERT INTO "facts" VALUES('runtimes','[{}]');
INSERT INTO "facts" VALUES('defaults','[{"model": "sonnet"}]');
INSERT INTO "facts" VALUES('warned 6 7','[true]');
INSERT INTO "facts" VALUES('landing:11:1b7dc5d3301e3e39e0f4a987bf3f481f1b7ab7e9','[["3048148c960392443dfa6975185f40058ff1cd95"]]');
INSERT INTO "facts" VALUES('advancing:/tmp/sandbox/app','[null]');
INSERT INTO "facts" VALUES('litter:12','[{}]');
INSERT INTO "facts" VALUES('told','[{"the-users-own": 14}]');
INSERT INTO "facts" VALUES('trusted','[true]');
INSERT INTO "facts" VALUES('pause','[{"reason": "the usage limit is reached", "until": null, "by_breaker": false}]');
INSERT INTO "facts" VALUES('spool','[["19.15086.json 1798602097431528418", "19.15093.json 1798602097464876136"]]');
INSERT INTO "facts" VALUES('root','["/tmp/sandbox/app"]');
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
INSERT INTO "messages" VALUES(1,1.79860207582269239425e+09,1,'keeper','human','permission','make deploy

(the gatekeeper is off)','open',1,NULL,1,NULL,'','{"run": 1, "digest": "00d7b1116477e835"}');
INSERT INTO "messages" VALUES(2,1.79860207628269267083e+09,2,'keeper','human','plan','First think.','open',1,NULL,1,NULL,'','{"subject": "plan-346ee2da"}');
INSERT INTO "messages" VALUES(3,1.79860207726797747609e+09,4,'keeper','agent','reminder','Your last message had no clear outcome, and nobody is watching this session. If work remains that you can do, do it now. Then give your account again, and end it with one line: `OUTCOME: done` if the whole task is finished, or `OUTCOME: blocked` with what you need from the user.
','closed',1,NULL,0,NULL,'','{"run": 13, "way": "stdin", "at": 1798602078.0286903, "tries": 1}');
INSERT INTO "messages" VALUES(4,1.79860207778759098053e+09,6,'keeper','agent','note','Another task, `right`, is changing some of the same files as you, in its own worktree:

- same

Its job, which is not yours: RUN: echo right > same SAY: All good.\nOUTCOME: done

Go on with your own task. Both branches will be merged, so keep your edits to these files small, do not reformat or move code in them without need, and leave the other worktree alone. This needs no reply.','sent',1,NULL,0,NULL,'','{"run": 5, "way": "hook", "at": 1798602078.244234, "tries": 1}');
INSERT INTO "messages" VALUES(5,1.79860207778849196438e+09,7,'keeper','agent','note','Another task, `left`, is changing some of the same files as you, in its own worktree:

- same

Its job, which is not yours: RUN: echo left > same SAY: All good.\nOUTCOME: done

Go on with your own task. Both branches will be merged, so keep your edits to these files small, do not reformat or move code in them without need, and leave the other worktree alone. This needs no reply.','sent',1,NULL,0,NULL,'','{"run": 8, "way": "hook", "at": 1798602078.2444866, "tries": 1}');
INSERT INTO "messages" VALUES(6,1.79860208043192553524e+09,3,'keeper','human','approval','passed its gates, and waits for your approval

All good.

 a | 1 +
 1 file changed, 1 insertion(+)','open',1,NULL,1,NULL,'','{"subject": "d261ad42afc5c8f5c399e5a26738e7c914cc8474"}');
INSERT INTO "messages" VALUES(7,1.79860208108805131915e+09,5,'keeper','human','choice','its reviewer named no winner among choice-try1, choice-try2

Both are fine.','open',1,NULL,1,NULL,'','{"among": ["choice-try1", "choice-try2"]}');
INSERT INTO "messages" VALUES(8,1.79860208142450571063e+09,8,'keeper','human','conflict','could not start: the work of its prerequisites (left right) conflicts in same. `supervisor merge left right` has their agents resolve it. Then resume this task.','open',1,NULL,1,NULL,'','{}');
INSERT INTO "messages" VALUES(9,1.79860208148554539687e+09,4,'keeper','human','question','ended its turn with no outcome: Done.

Done.','open',1,NULL,1,NULL,'','{}');
INSERT INTO "messages" VALUES(10,1.79860208425140523911e+09,11,'task:held','human','message','Hello.','open',1,NULL,1,NULL,'','{}');
INSERT INTO "messages" VALUES(11,1.79860208786759281159e+09,11,'keeper','human','merge','not merged: /tmp/sandbox/app cannot take the merge, and is as it was: error: The following untracked working tree files would be overwritten by merge:
	held
Please move or remove them before you merge.
Aborting Commit or move what is in the way, and merge again.','open',1,NULL,1,NULL,'','{"into": "main", "again": true}');
INSERT INTO "messages" VALUES(12,1798602088.77375,12,'keeper','agent','feedback','Your work does not pass its check yet. Fix the cause, not the check, then commit and give your outcome again.

`false` failed (exit 1)','closed',1,NULL,0,NULL,'','{"run": 16, "way": "paste", "at": 1798602088.8848593, "tries": 1}');
INSERT INTO "messages" VALUES(13,1.79860209044248032573e+09,12,'keeper','agent','note','Your work does not pass its check yet. Fix the cause, not the check, then commit and give your outcome again.

`false` failed (exit 1)','sent',1,NULL,0,NULL,'','{"run": 16, "way": "hook", "at": 1798602090.492021, "tries": 1}');
INSERT INTO "messages" VALUES(14,1.79860209044298315051e+09,12,'keeper','human','failure','failed its check, after 2 rounds

`false` failed (exit 1)','open',1,NULL,1,NULL,'','{}');
INSERT INTO "messages" VALUES(15,1.79860209749525094035e+09,NULL,'keeper','human','alert','Nothing new starts, as the usage limit is reached.

You''ve hit your usage limit','open',1,NULL,1,NULL,'','{}');
INSERT INTO "messages" VALUES(16,1.79860210480811429025e+09,14,'human','agent','message','Not yet delivered.','open',1,NULL,0,NULL,'','{}');
CREATE TABLE meters (
        task_id INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
        name TEXT NOT NULL,
        reading JSON NOT NULL,
        PRIMARY KEY (task_id, name)
    );
INSERT INTO "meters" VALUES(4,'/tmp/sandbox/app/.git/supervisor/runs/4/output','[144]');
INSERT INTO "meters" VALUES(1,'/tmp/sandbox/scripts/bbcbc8e2-a6d7-4972-bf56-8ab9dc578585.jsonl','[124]');
INSERT INTO "meters" VALUES(2,'/tmp/sandbox/scripts/6b57246c-3b9e-477d-b5fa-c2d98a57d9b6.jsonl','[120]');
INSERT INTO "meters" VALUES(3,'/tmp/sandbox/scripts/fecfbd0d-67d1-434b-8c2f-3974b51522d3.jsonl','[153]');
INSERT INTO "meters" VALUES(6,'/tmp/sandbox/scripts/29f610a1-4c7c-4007-9169-c62a565cf81a.jsonl','[155]');
INSERT INTO "meters" VALUES(9,'/tmp/sandbox/scripts/2f5db29e-e3b0-4801-835e-fbe19cf137f8.jsonl','[139]');
INSERT INTO "meters" VALUES(10,'/tmp/sandbox/scripts/e4a90710-91e5-49a7-9618-b8871b0b2cfe.jsonl','[139]');
INSERT INTO "meters" VALUES(7,'/tmp/sandbox/scripts/e0faaabc-9d06-4bb8-8b59-6f9bcfd364ad.jsonl','[157]');
INSERT INTO "meters" VALUES(5,'/tmp/sandbox/app/.git/supervisor/runs/12/output','[152]');
INSERT INTO "meters" VALUES(4,'/tmp/sandbox/scripts/8b216d7d-911a-432a-ba3f-a5ccb3b3e369.jsonl','[504]');
INSERT INTO "meters" VALUES(4,'/tmp/sandbox/app/.git/supervisor/runs/13/output','[143]');
INSERT INTO "meters" VALUES(11,'/tmp/sandbox/scripts/0ac9653f-4324-41cf-bc16-475dfb3759f3.jsonl','[110]');
INSERT INTO "meters" VALUES(12,'/tmp/sandbox/scripts/21933ab7-5f61-484f-9319-72c22fd6a275.jsonl','[358]');
INSERT INTO "meters" VALUES(13,'/tmp/sandbox/scripts/63271845-381d-43c1-907c-f59abf3574e2.jsonl','[116]');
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
INSERT INTO "runs" VALUES(1,1,'agent',1.79860207258493924142e+09,0,'a11769dbccb7','claude','sonnet',NULL,0,0,'',11727,'/tmp/sandbox/tmux-0/default',11712,'%0',1.79860207576577305794e+09,1,'["beff71f5ca744dc78236a6015e3a1de6 00d7b1116477e835"]',NULL,'/tmp/sandbox/scripts/bbcbc8e2-a6d7-4972-bf56-8ab9dc578585.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(2,2,'agent',1.79860207258571100233e+09,0,'a11769dbccb7','claude','sonnet','planner',0,0,'',11735,'/tmp/sandbox/tmux-0/default',11712,'%1',1.79860207582325863835e+09,1,'["8b945e81a61c43b79458cce67b71ddc2 83e2f1a0ba6fca6d"]','83e2f1a0ba6fca6d','/tmp/sandbox/scripts/6b57246c-3b9e-477d-b5fa-c2d98a57d9b6.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(3,3,'agent',1.79860207259092450145e+09,0,'a11769dbccb7','claude','sonnet',NULL,0,0,'',11740,'/tmp/sandbox/tmux-0/default',11712,'%2',1.79860207420739889143e+09,0,'[]',NULL,'/tmp/sandbox/scripts/fecfbd0d-67d1-434b-8c2f-3974b51522d3.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(4,4,'agent',1.79860207259138321872e+09,1,'a11769dbccb7','claude','sonnet',NULL,0,0,'',11672,NULL,NULL,NULL,1.79860207338239502902e+09,0,'[]',NULL,'/tmp/sandbox/scripts/8b216d7d-911a-432a-ba3f-a5ccb3b3e369.jsonl',0,0,1.79860207726646757122e+09,0,0,'',NULL);
INSERT INTO "runs" VALUES(5,6,'agent',1.79860207259185910224e+09,0,'a11769dbccb7','claude','sonnet',NULL,0,0,'',11746,'/tmp/sandbox/tmux-0/default',11712,'%3',1.79860207415340256692e+09,0,'[]',NULL,'/tmp/sandbox/scripts/29f610a1-4c7c-4007-9169-c62a565cf81a.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(6,9,'agent',1.79860207294941759105e+09,0,'a11769dbccb7','claude','sonnet',NULL,0,0,'',11766,'/tmp/sandbox/tmux-0/default',11712,'%4',1.79860207412921309475e+09,0,'[]',NULL,'/tmp/sandbox/scripts/2f5db29e-e3b0-4801-835e-fbe19cf137f8.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(7,10,'agent',1.79860207295094871524e+09,0,'a11769dbccb7','claude','sonnet',NULL,0,0,'',11772,'/tmp/sandbox/tmux-0/default',11712,'%5',1.79860207420838332176e+09,0,'[]',NULL,'/tmp/sandbox/scripts/e4a90710-91e5-49a7-9618-b8871b0b2cfe.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(8,7,'agent',1.79860207318106460564e+09,0,'a11769dbccb7','claude','sonnet',NULL,0,0,'',11796,'/tmp/sandbox/tmux-0/default',11712,'%6',1.79860207576445651055e+09,0,'[]',NULL,'/tmp/sandbox/scripts/e0faaabc-9d06-4bb8-8b59-6f9bcfd364ad.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(9,3,'commit',1.79860207523612189287e+09,1,'a11769dbccb7','claude',NULL,NULL,0,0,'7fdea3be',12178,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860207954735755921e+09,0,1,'committing the leftovers: passed',NULL);
INSERT INTO "runs" VALUES(10,6,'commit',1.79860207544483828544e+09,1,'a11769dbccb7','claude',NULL,NULL,0,0,'3af0191c',12223,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860207929933285718e+09,0,1,'committing the leftovers: passed',NULL);
INSERT INTO "runs" VALUES(11,7,'commit',1.79860207703143405917e+09,1,'a11769dbccb7','claude',NULL,NULL,0,0,'12c705da',12465,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860208001208949084e+09,0,1,'committing the leftovers: passed',NULL);
INSERT INTO "runs" VALUES(12,5,'review',1.79860207714054656032e+09,1,'a11769dbccb7','claude','judge',NULL,0,0,'compare 1798602076.8901632',12561,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860208076377272603e+09,0,0,'comparison: Both are fine.',NULL);
INSERT INTO "runs" VALUES(13,4,'agent',1.79860207802837419508e+09,1,'a11769dbccb7','claude','sonnet',NULL,0,0,'',12562,NULL,NULL,NULL,1.79860207910519695278e+09,0,'[]',NULL,'/tmp/sandbox/scripts/8b216d7d-911a-432a-ba3f-a5ccb3b3e369.jsonl',0,0,1.79860208148395180702e+09,0,0,'',NULL);
INSERT INTO "runs" VALUES(14,11,'agent',1.79860208260728740691e+09,0,'981b9b9e7228','claude','sonnet',NULL,0,0,'',12981,'/tmp/sandbox/tmux-0/default',11712,'%7',1.79860208469174122814e+09,0,'[]',NULL,'/tmp/sandbox/scripts/0ac9653f-4324-41cf-bc16-475dfb3759f3.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(15,11,'commit',1.79860208488398742683e+09,1,'981b9b9e7228','claude',NULL,NULL,0,0,'a17de956',13253,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860208589383435253e+09,0,1,'committing the leftovers: passed',NULL);
INSERT INTO "runs" VALUES(16,12,'agent',1.79860208725669765477e+09,0,'1b7106155fed','claude','sonnet',NULL,0,0,'',13539,'/tmp/sandbox/tmux-0/default',11712,'%8',1.79860208904798841477e+09,0,'[]',NULL,'/tmp/sandbox/scripts/21933ab7-5f61-484f-9319-72c22fd6a275.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(17,12,'check',1.7986020881423203945e+09,1,'1b7106155fed','claude',NULL,NULL,0,0,'',13636,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1798602088.66563,1,0,'false: failed (exit 1)',NULL);
INSERT INTO "runs" VALUES(18,12,'check',1.79860208940717101102e+09,1,'1b7106155fed','claude',NULL,NULL,0,0,'',13821,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860209026755166056e+09,1,0,'false: failed (exit 1)',NULL);
INSERT INTO "runs" VALUES(19,13,'agent',1.79860209675547361371e+09,0,'f81cc32b5737','claude','sonnet',NULL,0,0,'',15041,'/tmp/sandbox/tmux-0/default',11712,'%9',1.79860209749456620214e+09,0,'[]',NULL,'/tmp/sandbox/scripts/63271845-381d-43c1-907c-f59abf3574e2.jsonl',0,0,NULL,NULL,0,'',NULL);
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
INSERT INTO "tasks" VALUES(1,'permission','{"name": "permission", "branch": "permission", "prompt": "ASK: make deploy", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": false, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','asks for permission: make deploy (the gatekeeper is off)',1.79860207576589083674e+09,1.79860207181841969493e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',0,'a11769dbccb7','main','13a2da06d4ba1a317636972f2265d946594f2940','13a2da06d4ba1a317636972f2265d946594f2940','/tmp/sandbox/app-permission',1,1,1,21486,'bbcbc8e2-a6d7-4972-bf56-8ab9dc578585','/tmp/sandbox/scripts/bbcbc8e2-a6d7-4972-bf56-8ab9dc578585.jsonl',NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,2.18643689155578613281e+00,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(2,'plan','{"name": "plan", "branch": "plan", "prompt": "PLAN: First think.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "plan", "permissions": "acceptEdits", "headless": false, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": true, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','has a plan for you: First think.',1.79860207628222537037e+09,1.79860207182082104679e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',1,'a11769dbccb7','main','13a2da06d4ba1a317636972f2265d946594f2940','13a2da06d4ba1a317636972f2265d946594f2940','/tmp/sandbox/app-plan',1,1,1,29999,'6b57246c-3b9e-477d-b5fa-c2d98a57d9b6','/tmp/sandbox/scripts/6b57246c-3b9e-477d-b5fa-c2d98a57d9b6.jsonl',NULL,'First think.',0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,2.24459123611450195312e+00,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(3,'approval','{"name": "approval", "branch": "approval", "prompt": "RUN: echo x > a\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": false, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": true, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','passed its gates, and waits for your approval',1.79860208039755201342e+09,1.79860207182114624976e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',2,'a11769dbccb7','main','13a2da06d4ba1a317636972f2265d946594f2940','13a2da06d4ba1a317636972f2265d946594f2940','/tmp/sandbox/app-approval',1,1,1,27990,'fecfbd0d-67d1-434b-8c2f-3974b51522d3','/tmp/sandbox/scripts/fecfbd0d-67d1-434b-8c2f-3974b51522d3.jsonl','All good.',NULL,0,'d261ad42afc5c8f5c399e5a26738e7c914cc8474',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,4.64203357696533203125e-01,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(4,'question','{"name": "question", "branch": "question", "prompt": "SAY: Hello.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": true, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','ended its turn with no outcome: Done.',1.79860208148522186279e+09,1.79860207189855837825e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',3,'a11769dbccb7','main','13a2da06d4ba1a317636972f2265d946594f2940','13a2da06d4ba1a317636972f2265d946594f2940','/tmp/sandbox/app-question',1,1,1,22812,'8b216d7d-911a-432a-ba3f-a5ccb3b3e369','/tmp/sandbox/scripts/8b216d7d-911a-432a-ba3f-a5ccb3b3e369.jsonl','Hello.

Done.',NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,6.40869951248168945312e+00,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(5,'choice','{"name": "choice", "branch": "choice", "prompt": "SAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": false, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": "judge", "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 2, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','its reviewer named no winner among choice-try1, choice-try2',1.79860208108742833138e+09,1.7986020718989944458e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',4,'a11769dbccb7','main','13a2da06d4ba1a317636972f2265d946594f2940',NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(6,'left','{"name": "left", "branch": "left", "prompt": "RUN: echo left > same\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": false, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860208031420850749e+09,1798602071.89932,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',5,'a11769dbccb7','main','13a2da06d4ba1a317636972f2265d946594f2940','13a2da06d4ba1a317636972f2265d946594f2940','/tmp/sandbox/app-left',1,1,1,20908,'29f610a1-4c7c-4007-9169-c62a565cf81a','/tmp/sandbox/scripts/29f610a1-4c7c-4007-9169-c62a565cf81a.jsonl','All good.',NULL,0,'b08bc5b0413a1d02e1f1899273af3487411b9d28',NULL,0,NULL,0,NULL,NULL,NULL,'[{"task": "right", "files": ["same"], "conflict": true}]',NULL,NULL,NULL,6.26286745071411132812e-01,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(7,'right','{"name": "right", "branch": "right", "prompt": "RUN: echo right > same\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": false, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860208062249159817e+09,1.79860207189960861207e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',6,'a11769dbccb7','main','13a2da06d4ba1a317636972f2265d946594f2940','13a2da06d4ba1a317636972f2265d946594f2940','/tmp/sandbox/app-right',1,1,1,26017,'e0faaabc-9d06-4bb8-8b59-6f9bcfd364ad','/tmp/sandbox/scripts/e0faaabc-9d06-4bb8-8b59-6f9bcfd364ad.jsonl','All good.',NULL,0,'cc96fd48706603995174ad19bcc70239229bb55f',NULL,0,NULL,0,NULL,NULL,NULL,'[{"task": "left", "files": ["same"], "conflict": true}]',NULL,NULL,NULL,1.55832409858703613281e+00,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(8,'conflict','{"name": "conflict", "branch": "conflict", "prompt": "Do conflict.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": false, "base": null, "setup": null, "after": ["left", "right"], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','could not start: the work of its prerequisites (left right) conflicts in same. `supervisor merge left right` has their agents resolve it. Then resume this task.',1.79860208142394852634e+09,1.79860207189987969401e+09,'["left", "right"]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',7,'a11769dbccb7','main','13a2da06d4ba1a317636972f2265d946594f2940',NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(9,'choice-try1','{"name": "choice-try1", "branch": "choice-try1", "prompt": "SAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": false, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": "judge", "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860207620236802099e+09,1.79860207204243183133e+09,'[]',0,NULL,0,NULL,'',5,'a11769dbccb7','main','13a2da06d4ba1a317636972f2265d946594f2940','13a2da06d4ba1a317636972f2265d946594f2940','/tmp/sandbox/app-choice-try1',1,1,1,21961,'2f5db29e-e3b0-4801-835e-fbe19cf137f8','/tmp/sandbox/scripts/2f5db29e-e3b0-4801-835e-fbe19cf137f8.jsonl','All good.',NULL,0,'13a2da06d4ba1a317636972f2265d946594f2940',NULL,0,NULL,0,NULL,NULL,NULL,'[]',5,NULL,NULL,0.406097412109375,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(10,'choice-try2','{"name": "choice-try2", "branch": "choice-try2", "prompt": "SAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": false, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": "judge", "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860207562988805773e+09,1.79860207204297900202e+09,'[]',0,NULL,0,NULL,'',6,'a11769dbccb7','main','13a2da06d4ba1a317636972f2265d946594f2940','13a2da06d4ba1a317636972f2265d946594f2940','/tmp/sandbox/app-choice-try2',1,1,1,22194,'e4a90710-91e5-49a7-9618-b8871b0b2cfe','/tmp/sandbox/scripts/e4a90710-91e5-49a7-9618-b8871b0b2cfe.jsonl','All good.',NULL,0,'13a2da06d4ba1a317636972f2265d946594f2940',NULL,0,NULL,0,NULL,NULL,NULL,'[]',5,NULL,NULL,4.28517818450927734375e-01,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(11,'held','{"name": "held", "branch": "held", "prompt": "Do held.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": false, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "auto", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','not merged: /tmp/sandbox/app cannot take the merge, and is as it was: error: The following untracked working tree files would be overwritten by merge: held Please move or remove them before you merge. Aborting Commit or move what is in the way, and merge again.',1.79860208786706161497e+09,1.79860208213617396352e+09,'[]',0,NULL,0,NULL,'',8,'981b9b9e7228','main','13a2da06d4ba1a317636972f2265d946594f2940','13a2da06d4ba1a317636972f2265d946594f2940','/tmp/sandbox/app-held',1,1,1,27862,'0ac9653f-4324-41cf-bc16-475dfb3759f3','/tmp/sandbox/scripts/0ac9653f-4324-41cf-bc16-475dfb3759f3.jsonl','All good.',NULL,0,'1b7dc5d3301e3e39e0f4a987bf3f481f1b7ab7e9',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,1.61721849441528320312e+00,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(12,'failure','{"name": "failure", "branch": "failure", "prompt": "Do failure.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": false, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": "false", "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 2, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','failed','failed its check, after 2 rounds',1.7986020904426298141e+09,1.79860208663053584097e+09,'[]',0,NULL,0,NULL,'',9,'1b7106155fed','main','13a2da06d4ba1a317636972f2265d946594f2940','13a2da06d4ba1a317636972f2265d946594f2940','/tmp/sandbox/app-failure',1,1,1,28159,'21933ab7-5f61-484f-9319-72c22fd6a275','/tmp/sandbox/scripts/21933ab7-5f61-484f-9319-72c22fd6a275.jsonl','All good.',NULL,0,NULL,NULL,2,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,3.12538623809814453125e-01,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(13,'limited','{"name": "limited", "branch": "limited", "prompt": "Do limited.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": false, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','the usage limit is reached',1.79860209749551606178e+09,1.79860209623022890097e+09,'[]',0,NULL,0,NULL,'',10,'f81cc32b5737','main','13a2da06d4ba1a317636972f2265d946594f2940','13a2da06d4ba1a317636972f2265d946594f2940','/tmp/sandbox/app-limited',1,1,1,24372,'63271845-381d-43c1-907c-f59abf3574e2','/tmp/sandbox/scripts/63271845-381d-43c1-907c-f59abf3574e2.jsonl',NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,7.26449489593505859375e-02,0,0,0,0,0.0,1,0);
INSERT INTO "tasks" VALUES(14,'paused','{"name": "paused", "branch": "paused", "prompt": "Do paused.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": false, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','queued','paused until you answer the alert in the inbox: the usage limit is reached',1.79860210067424082752e+09,1.79860210067424082752e+09,'[]',0,NULL,0,NULL,'',11,'07d346b899a4','main','13a2da06d4ba1a317636972f2265d946594f2940',NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,0,0);
CREATE INDEX runs_by_task ON runs (task_id);
CREATE INDEX live_runs ON runs (id) WHERE ended IS NULL;
CREATE INDEX messages_by_task ON messages (task_id);
CREATE INDEX open_messages ON messages (id) WHERE state != 'closed';
CREATE INDEX events_by_task ON events (task, id);
CREATE INDEX spend_by_time ON spend (at);
CREATE INDEX spend_by_run ON spend (run_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('tasks',14);
INSERT INTO "sqlite_sequence" VALUES('runs',19);
INSERT INTO "sqlite_sequence" VALUES('messages',16);
COMMIT;
