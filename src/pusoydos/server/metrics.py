"""Prometheus metrics. They are served only on `--metrics-port`, never on the site's own."""

from prometheus_client import Counter, Gauge, Histogram

MOVES = Counter("pusoydos_moves", "Moves and take-backs saved by this server")
DEALS = Counter("pusoydos_deals", "Deals finished on this server")
REFUSALS = Counter("pusoydos_refusals", "Requests and messages refused", ["code"])
SOCKETS = Gauge("pusoydos_sockets", "Open sockets")
LIVE_TABLES = Gauge("pusoydos_tables_in_memory", "Tables held in this server's memory")
SLOW_READERS = Counter("pusoydos_slow_readers", "Sockets dropped for not reading")
BOT_HURRIED = Counter("pusoydos_bot_hurried", "Moves that master made with less effort")
BOT_STAND_INS = Counter("pusoydos_bot_stand_ins", "Moves that medium made for a stronger bot")
DATABASE_UP = Gauge("pusoydos_database_up", "Whether the last write to the database succeeded")
LOOP_LAG = Histogram("pusoydos_loop_lag_seconds", "How late the event loop runs a timer")
