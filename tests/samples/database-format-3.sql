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
CREATE TABLE qwars_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT qwars_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "qwars_version" VALUES('0003');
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
INSERT INTO "rooms" VALUES('K7Q42MXB','format = 1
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
','CX a0 a1
H b0',3,'bob','ada','Player 2','Player 1','undo',1,2,'[[[0, 0], 1, true]]',1.79819531445726466176e+09);
CREATE TABLE watchers (
	topic VARCHAR(64) NOT NULL,
	page VARCHAR(32) NOT NULL,
	student VARCHAR(64),
	machine VARCHAR(64) NOT NULL,
	port INTEGER NOT NULL,
	seen_at DOUBLE NOT NULL,
	PRIMARY KEY (topic, page)
);
INSERT INTO "watchers" VALUES('K7Q42MXB','0123456789abcdef','ada','laptop',0,1.79819531445810937885e+09);
CREATE INDEX ix_rooms_changed_at ON rooms (changed_at);
COMMIT;
