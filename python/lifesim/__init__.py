"""Monte Carlo simulation and strategy analysis for the Game of Life board games.

Each command of the program is a function here, with its options as keywords:

    result = lifesim.simulate(edition="classic", lineup=["expert", "career"], games=100_000)
    result.at("players.0.win_share").value

`lifesim edition show` is `edition_show`, and so on. `games` gives one row for each game and player.
"""

from . import _commands, _native
from ._commands import *  # noqa: F401, F403
from ._errors import Error
from ._native import Facts
from ._result import Estimate, Result

__version__ = _native.version
__all__ = ["Error", "Estimate", "Facts", "Result"]
__all__ += _commands.__all__

for _public in (Error, Estimate, Facts, Result):
    _public.__module__ = __name__
