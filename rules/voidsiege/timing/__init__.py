"""VoidSiege's timing. Its two rule texts are two modules, and each opens with its numbered steps as calls.

Command Timing (`command_timing.play_command`):
1. `declare` the command.
2. `assign_token`.
3. `ResponseWindow`: the opponent may answer with one command.
4. `ResolveOriginal` in full. Defend, Covering Fire and Intervene jump ahead here (`mechanics/resolution_order.py`).
5. `ResolveResponse`, on the changed battlefield.

Command Lifecycle (`lifecycle.declare`, `lifecycle.assign_token`, `lifecycle.Resolve`):
1. `check_trigger`.
2. `draft` the declaration.
3. `confirm_eligibility`.
4. `assign_token`.
5. `resolve`, one phase at a time (`resolve_full_mode.py`, `resolve_table_mode.py`).
6. `apply_restrictions`.
7. `complete`.

`turn.py` alternates activations around them, and `deployment.py` sets the table.
"""
