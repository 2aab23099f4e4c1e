"""An EWL game: sliders for γ and the strategies, and what follows from them."""

from collections.abc import Sequence
from math import dist, pi, sin

from markupsafe import Markup

from ..drawing.ewl_charts import circuit_svg, equilibria_svg, replies_svg
from ..engine.errors import QwarsError, listed, quoted, suggestion
from ..markup.tags import Content, art, button, fold, tag, text_entry
from ..side_games.ewl import NAMED, SPACES, Ewl, Strategy, angles, is_within, strategy
from ..side_games.ewl_search import equilibria, pareto
from ..side_games.ewl_text import (
    PRESETS,
    angle_text,
    outcome_name,
    read_strategy,
    read_table,
    strategy_text,
)
from .panel import Event
from .side_game import SideGame

# Sliders move in these steps.
_STEP = pi / 64
_SPACE_NAMES = {"classical": "Classical", "two-parameter": "Two-parameter", "SU(2)": "Full SU(2)"}


def _figures(values: Sequence[float]) -> str:
    return ", ".join(f"{round(value, 3) + 0:.10g}" for value in values)


class EwlGame(SideGame):
    """A lesson step: a game of 2 to 4 players in the Eisert–Wilkens–Lewenstein scheme.

    `table` is "dilemma", "chicken", "battle", "minority", or a line such as `CD: 0 5` for each
    outcome. `space` is "classical", "two-parameter" or "SU(2)". The step is done once the student
    has moved to a Nash equilibrium or, where there may be none in SU(2), to a best reply.

    >>> EwlGame("Find an equilibrium.", table="chicken", gamma=0, strategies=["C", "C"])
    <EwlGame>
    """

    _slid = 0.0, 0.0, 0.0
    _title = "Entangled games"
    _pitch = (
        "Each player acts on one qubit of an entangled state, in the scheme of Eisert, Wilkens "
        "and Lewenstein."
    )

    def __init__(
        self,
        prompt: str = "",
        *,
        table: str = "dilemma",
        gamma: float = pi / 2,
        space: str = "two-parameter",
        strategies: Sequence[str] = (),
    ) -> None:
        super().__init__()
        self._name, self._player = prompt or None, 0
        self._restore([table, repr(gamma), space, *strategies])
        self._opening = self._answer()
        self._refresh()

    def _content(self) -> object:
        return self._opening

    def _answer(self) -> list[str]:
        """The table, γ, the space, and each player's angles in radians."""
        played = (f"U({', '.join(f'{a:.12g}' for a in angles(each))})" for each in self._profile)
        return [self._table, f"{self._game.gamma:.15g}", self._game.space, *played]

    def _restore(self, answer: list[str]) -> None:
        text, gamma, space, *typed = answer
        table = read_table(PRESETS[text][1] if text in PRESETS else text)
        if space not in SPACES:
            raise QwarsError(f"There is no space {quoted(space)}. {suggestion(space, SPACES)}")
        if not 0 <= float(gamma) <= pi / 2 + 1e-9:
            raise QwarsError(f"γ runs from 0 to π/2, not {quoted(gamma)}.")
        game = Ewl(table, float(gamma), space)
        profile = tuple(map(read_strategy, typed or ["C"] * game.players))
        if len(profile) != game.players:
            raise QwarsError(f"The table has {game.players} players, so give that many strategies.")
        for played in profile:
            if not is_within(played, space):
                raise QwarsError(
                    f"{strategy_text(played)} is not a {space} strategy. Choose a larger space."
                )
        self._table, self._game, self._profile = text, game, profile
        self._player = min(self._player, game.players - 1)

    @property
    def _done(self) -> bool:
        game, profile = self._game, self._profile
        if self._answer() == self._opening:
            return False
        replied = (
            game.best_replies(profile, self._player)[0] - game.payoffs(profile)[self._player]
            <= game.slack
        )
        return bool(replied if game.space == "SU(2)" else game.is_nash(profile))

    def _change(self, answer: list[str]) -> None:
        self._restore(answer)
        self._refresh()

    def _play(self, played: Strategy) -> None:
        answer = self._answer()
        answer[3 + self._player] = f"U{angles(played)}"
        self._change(answer)

    def _do_preset(self, event: Event) -> None:
        self._change([event["table" if "table" in event else "value"], *self._answer()[1:3]])

    def _do_space(self, event: Event) -> None:
        """A strategy from a larger space keeps its θ."""
        space = event["value"]
        kept = (p if is_within(p, space) else strategy(angles(p)[0]) for p in self._profile)
        self._change([*self._answer()[:2], space, *(f"U{angles(played)}" for played in kept)])

    def _do_player(self, event: Event) -> None:
        self._player = range(self._game.players)[int(event["value"])]
        self._refresh()

    def _do_gamma(self, event: Event) -> None:
        answer = self._answer()
        self._change([answer[0], repr(int(event["gamma"]) * _STEP), *answer[2:]])

    def _do_angles(self, event: Event) -> None:
        theta, alpha, beta = (int(event.get(name, 0)) * _STEP for name in "θαβ")
        self._slid = theta, alpha, beta
        self._play(strategy(theta, alpha, beta))

    def _slider_angles(self) -> tuple[float, float, float]:
        """At either end of θ one angle has no effect, and its slider stays where it was put."""
        played = self._profile[self._player]
        same = dist(played, strategy(*self._slid)) < 1e-9
        return self._slid if same else angles(played)

    def _do_strategy(self, event: Event) -> None:
        self._play(read_strategy(event["text" if "text" in event else "value"]))

    def _do_all(self, _event: Event) -> None:
        answer = self._answer()
        self._change([*answer[:3], *[answer[3 + self._player]] * self._game.players])

    def _best_reply(self) -> tuple[float, Strategy]:
        payoff, reply = self._game.best_replies(self._profile, self._player)
        if payoff <= self._game.payoffs(self._profile)[self._player] + self._game.slack:
            return float(payoff), self._profile[self._player]
        a, b, c, d = reply.tolist()
        return float(payoff), (a, b, c, d)

    def _do_reply(self, _event: Event) -> None:
        self._play(self._best_reply()[1])

    def _verdict(self) -> str:
        game, profile = self._game, self._profile
        payoffs = game.payoffs(profile)
        tempted = [
            k + 1
            for k in range(game.players)
            if game.best_replies(profile, k)[0] > payoffs[k] + game.slack
        ]
        nash = (
            f"not Nash, since player {listed(tempted, 'or')} gains by switching"
            if tempted
            else "a Nash equilibrium"
        )
        better, proven, searched = pareto(game, profile)
        if better:
            welfare = f"It is not Pareto optimal: another profile pays {_figures(better)}."
        else:
            welfare = "It is Pareto optimal" + (
                "." if proven else f", as far as {searched:,} other profiles show."
            )
        return (
            f"Payoffs: {_figures(payoffs.tolist())}. In the {game.space} space this is {nash}. "
            f"{welfare}"
        )

    def _strategy_card(self) -> Markup:
        game, player = self._game, self._player
        limits = {"classical": [(0, 64)], "two-parameter": [(0, 64), (0, 32)]}.get(
            game.space, [(0, 64), (-64, 64), (-64, 64)]
        )
        now = self._slider_angles()
        sliders = (
            _slider(name, name, angle, *ends)
            for name, angle, ends in zip("θαβ", now, limits, strict=False)
        )
        players = _chips(
            {str(k): f"Player {k + 1}" for k in range(game.players)}, "player", str(player)
        )
        names = {
            n: n
            for n, played in NAMED.items()
            if is_within(played, game.space) and (n != "M" or game.players == 4)
        }
        mixture = f"That is D with probability {sin(now[0] / 2) ** 2:.0%}, and otherwise C."
        return tag(
            "section.card.stack",
            players,
            tag(
                "form.stack",
                sliders,
                data_edit="angles",
                data_do="angles",
                data_key=f"{player} {game.space}",
            ),
            tag(
                "small",
                mixture if game.space == "classical" else "C is I, D is iX and Q is iZ.",
                " ½ is U(π/2, 0, 0).",
                " M is U(π/2, −π/16, π/16)." * ("M" in names),
            ),
            tag(
                "div.row",
                _chips(names, "strategy", strategy_text(self._profile[player])),
                button("Everyone plays this", "all", "chip"),
            ),
            text_entry("Strategy", "strategy", "U(pi/2, 0, 0), or a matrix", "Enter"),
        )

    def _outcomes(self) -> Markup:
        game = self._game
        rows = (
            tag(
                "tr",
                tag("th", outcome_name(index, game.players), scope="row"),
                tag("td", tag("i", style=f"width:{chance:.1%}"), f"{chance:.1%}"),
                tag("td", _figures(game.table[index])),
            )
            for index, chance in enumerate(game.odds(self._profile).tolist())
            if game.players == 2 or chance > 1e-9
        )
        head = tag("tr", (tag("th", name) for name in ("Outcome", "Odds", "Pays")))
        return tag("table.odds", tag("thead", head), tag("tbody", rows))

    def _body(self) -> Content:
        game, profile, player = self._game, self._profile, self._player
        payoff, reply = self._best_reply()
        text = PRESETS[self._table][1] if self._table in PRESETS else self._table
        area = tag(
            "textarea", text, name="table", rows=5, aria_label="Payoff table", maxlength=2000
        )
        editor = tag(
            "form.stack",
            area,
            tag("div.row", tag("button.button", "Use this table")),
            data_do="preset",
            data_key=text,
        )
        setting = tag(
            "section.card.stack",
            None
            if self._name
            else _chips({key: title for key, (title, _) in PRESETS.items()}, "preset", self._table),
            _chips(_SPACE_NAMES, "space", game.space),
            tag(
                "form",
                _slider("Entanglement γ", "gamma", game.gamma, 0, 32),
                data_edit="gamma",
                data_do="gamma",
            ),
            None if self._name else fold("Your own payoff table", editor),
        )
        replies = tag(
            "section.card.stack",
            tag("b", f"Player {player + 1}’s replies"),
            art(replies_svg(game.forms(profile, player), game.space, profile[player], reply)),
            tag(
                "div.row",
                f"The best is {strategy_text(reply)}, for {_figures([payoff])}.",
                button("Play it", "reply", "chip"),
            ),
        )
        chart = tag(
            "section.card.stack",
            tag("b", "Equilibria against γ"),
            art(equilibria_svg(equilibria(game.table, game.space), game.gamma)),
            tag(
                "small",
                "Only profiles of the named strategies are tried, each against every reply in "
                "the space.",
            ),
        )
        circuit = tag(
            "section.card.stack",
            art(circuit_svg([strategy_text(p) for p in profile])),
            self._outcomes(),
        )
        verdict = self._status(self._verdict(), "good" if game.is_nash(profile) else "")
        return tag("div.ewl", setting, self._strategy_card(), verdict, circuit, replies, chart)


def _chips(options: dict[str, str], action: str, chosen: str) -> Markup:
    chips = (
        button(label, action, "chip", value=key, aria_pressed=str(key == chosen).lower())
        for key, label in options.items()
    )
    return tag("div.row", chips)


def _slider(label: str, name: str, angle: float, least: int, most: int) -> Markup:
    shown = angle_text(angle)
    control = tag(
        "input",
        type="range",
        name=name,
        min=least,
        max=most,
        value=round(angle / _STEP),
        aria_label=label,
        aria_valuetext=shown,
    )
    return tag("div.slider", tag("b", label), control, tag("span", shown))
