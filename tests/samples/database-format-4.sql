BEGIN TRANSACTION;
CREATE TABLE answers (
	student VARCHAR(64) NOT NULL,
	item TEXT NOT NULL,
	answer TEXT NOT NULL,
	done INTEGER NOT NULL,
	at DOUBLE NOT NULL,
	PRIMARY KEY (student, item),
	CONSTRAINT done_or_not CHECK (done IN (0, 1))
)
 WITHOUT ROWID

;
CREATE TABLE class_assignments (
	code VARCHAR(16) NOT NULL,
	kind VARCHAR(16) NOT NULL,
	name TEXT NOT NULL,
	title TEXT NOT NULL,
	tasks TEXT NOT NULL,
	number INTEGER NOT NULL,
	PRIMARY KEY (code, kind, name)
);
INSERT INTO "class_assignments" VALUES('MKKJWNYQ','pack','pack','A pack','[["one", "One"], ["two", "Two"]]',1);
CREATE TABLE class_games (
	code VARCHAR(16) NOT NULL,
	round INTEGER NOT NULL,
	left_student VARCHAR(64) NOT NULL,
	right_student VARCHAR(64),
	room VARCHAR(16),
	preset TEXT NOT NULL,
	result VARCHAR(16),
	PRIMARY KEY (code, round, left_student)
);
INSERT INTO "class_games" VALUES('MKKJWNYQ',1,'c25e70baf1357035478e86ed1a46129b0bd00c4d135b90379cd78f74f4805d71','a66cb26a5944ef8a6d7b63ab9411be2a1892ba44e773bb4763d192b4ab156e26','7Z9N852F','Classic','right');
CREATE TABLE class_members (
	code VARCHAR(16) NOT NULL,
	student VARCHAR(64) NOT NULL,
	nickname TEXT NOT NULL,
	folded TEXT NOT NULL,
	PRIMARY KEY (code, student),
	CONSTRAINT one_nickname_each UNIQUE (code, folded)
);
INSERT INTO "class_members" VALUES('MKKJWNYQ','a66cb26a5944ef8a6d7b63ab9411be2a1892ba44e773bb4763d192b4ab156e26','Nick 0','nick0');
INSERT INTO "class_members" VALUES('MKKJWNYQ','c25e70baf1357035478e86ed1a46129b0bd00c4d135b90379cd78f74f4805d71','Nick 1','nick1');
CREATE TABLE class_questions (
	code VARCHAR(16) NOT NULL,
	digest VARCHAR(64) NOT NULL,
	text TEXT NOT NULL,
	PRIMARY KEY (code, digest)
);
INSERT INTO "class_questions" VALUES('MKKJWNYQ','4cf7bc260ed39a2c9dd8540c6a82862f190b50e44b4a2fd3877c4fb6cbb63f56','format = 1
title = "Café crossing"
wires = 3
columns = 2
prompt = "Make three."
hints = ["Copy it."]
explanation = "CX copies X."

[left]
army = "XII"
hand = { CX = 2 }

[goal]
kind = "pattern"
target = "XXX"
');
CREATE TABLE class_teachers (
	code VARCHAR(16) NOT NULL,
	teacher VARCHAR(64) NOT NULL,
	PRIMARY KEY (code, teacher)
);
INSERT INTO "class_teachers" VALUES('MKKJWNYQ','tttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttt');
CREATE TABLE class_tries (
	code VARCHAR(16) NOT NULL,
	student VARCHAR(64) NOT NULL,
	task TEXT NOT NULL,
	number INTEGER NOT NULL,
	question VARCHAR(64) NOT NULL,
	answer TEXT NOT NULL,
	replies TEXT NOT NULL,
	PRIMARY KEY (code, student, task, number)
);
INSERT INTO "class_tries" VALUES('MKKJWNYQ','a66cb26a5944ef8a6d7b63ab9411be2a1892ba44e773bb4763d192b4ab156e26','two',0,'4cf7bc260ed39a2c9dd8540c6a82862f190b50e44b4a2fd3877c4fb6cbb63f56','["H a0"]','[]');
CREATE TABLE classes (
	code VARCHAR(16) NOT NULL,
	title TEXT NOT NULL,
	secret VARCHAR(64) NOT NULL,
	names_hidden INTEGER NOT NULL,
	opened_at DOUBLE NOT NULL,
	PRIMARY KEY (code)
);
INSERT INTO "classes" VALUES('MKKJWNYQ','Physics','29ccd886d929fe050396086d70689724e32c8f9ace972d0f1419883adc9e0ee2',0,1.79819534618751883511e+09);
CREATE TABLE qwars_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT qwars_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "qwars_version" VALUES('0004');
CREATE TABLE results (
	student VARCHAR(64) NOT NULL,
	item TEXT NOT NULL,
	stars INTEGER NOT NULL,
	first_at DOUBLE NOT NULL,
	PRIMARY KEY (student, item),
	CONSTRAINT stars_in_range CHECK (stars BETWEEN 0 AND 3)
)
 WITHOUT ROWID

;
CREATE TABLE rooms (
	code VARCHAR(16) NOT NULL,
	setup TEXT NOT NULL,
	moves TEXT NOT NULL,
	step INTEGER NOT NULL,
	left_student VARCHAR(64),
	right_student VARCHAR(64),
	left_name TEXT NOT NULL,
	right_name TEXT NOT NULL,
	offer VARCHAR(16),
	offered_by INTEGER,
	number INTEGER NOT NULL,
	outcomes TEXT NOT NULL,
	changed_at DOUBLE NOT NULL,
	PRIMARY KEY (code)
);
INSERT INTO "rooms" VALUES('7Z9N852F','format = 1
wires = 5
columns = 5
gates = []
blocked = []
moves = []

[left]
army = "XZYXZ"
hand = {H = "any", CX = "any", M = 1}

[right]
army = "XZYZX"
hand = {H = "any", CX = "any", M = 1}

[rules]
first = "left"
order = "1-1"
reach = "adjacent"
m_on_edges = false
army_budget = 0
draft = 0
pool = {}
score_every = 0
points_target = 0
rounds = 1
march_every = 0
max_columns = 0
grow_every = 0
removals = 0
max_turns = 0
single_use_m = false
m_replaces = false
','',0,'c25e70baf1357035478e86ed1a46129b0bd00c4d135b90379cd78f74f4805d71','a66cb26a5944ef8a6d7b63ab9411be2a1892ba44e773bb4763d192b4ab156e26','Nick 1','Nick 0',NULL,NULL,1,'[[[0, 0], 1, true]]',1.79819534639500665665e+09);
CREATE TABLE watchers (
	topic VARCHAR(64) NOT NULL,
	page VARCHAR(32) NOT NULL,
	student VARCHAR(64),
	machine VARCHAR(64) NOT NULL,
	port INTEGER NOT NULL,
	seen_at DOUBLE NOT NULL,
	PRIMARY KEY (topic, page)
);
CREATE INDEX ix_rooms_changed_at ON rooms (changed_at);
CREATE INDEX ix_class_members_student ON class_members (student);
COMMIT;
