"""Plays a campaign at random, with whatever the rules in force offer."""

from random import Random

from moondice.rules.content import content, copy_as
from moondice.rules.core.character.abilities import take_ability
from moondice.rules.core.character.coin import gain_coin, gain_stash
from moondice.rules.core.character.creation import Concept, create_character
from moondice.rules.core.character.harm import take_harm
from moondice.rules.core.character.stress import take_stress
from moondice.rules.core.character.xp import mark_xp
from moondice.rules.core.clocks.progress import add_clock, tick_clock
from moondice.rules.core.crew.claims import add_claim, claim_offers
from moondice.rules.core.crew.cohorts import add_cohort
from moondice.rules.core.crew.factions import add_faction, set_status
from moondice.rules.core.crew.heat import add_heat
from moondice.rules.core.crew.npcs import tie_to
from moondice.rules.core.crew.rep import gain_rep
from moondice.rules.core.crew.upgrades import set_upgrade
from moondice.rules.core.table.checklist import checklist
from moondice.rules.core.table.edits import delete
from moondice.rules.core.table.scenes import set_phase
from moondice.rules.core.table.switches import switch_variant, switches
from moondice.rules.dice import throw_pool
from moondice.rules.engine import additions
from moondice.rules.engine.controls import Count, Pick, Toggle, with_setting
from moondice.rules.engine.moves import move
from moondice.rules.engine.prompts import answer, dismiss, show_prompt, waiting
from moondice.rules.engine.roll_kind import next_steps, roll_controls, roll_pool
from moondice.rules.engine.rolling import (
    all_choices,
    cancel_roll,
    choose,
    close_roll,
    open_roll,
    set_roll,
    throw_dice,
)
from moondice.rules.engine.waiting import all_waiting
from moondice.rules.model.actions import ACTIONS, ATTRIBUTES, XP_TRACKS
from moondice.rules.model.crew import Upgrade
from moondice.rules.model.perk import Perk
from moondice.rules.model.table import PHASES

WORDS = ("", " ", "Smoke", "a, b: c", "<b>&", "Ünïcode 6")


class Chooser:
    """Each way of choosing gives a move, or None if it has nothing to offer just now."""

    def __init__(self, seed):
        self.rng = Random(seed)

    def pick(self, things):
        things = list(things)
        return self.rng.choice(things) if things else None

    def any_move(self, game):
        campaign = game.campaign
        weights = {
            self.go_on_rolling: 40 * bool(campaign.roll),
            self.decide: min(30, 6 * len(waiting(game))),
            self.take_next_step: 6 * bool(campaign.last),
            self.see_to_what_waits: 4 * bool(campaign.rolls),
            self.follow_checklist: 8,
            self.take_offer: 8,
            self.act: 3,
            self.write_by_hand: 5,
            self.change_phase: 1.5,
            self.switch: 1.5,
        }
        while True:
            [way] = self.rng.choices(list(weights), list(weights.values()))
            if chosen := way(game):
                return chosen

    def value_for(self, control):
        if isinstance(control, Toggle):
            return self.rng.random() < 0.6
        if isinstance(control, Pick):
            return self.pick(control.options) or ""
        if isinstance(control, Count):
            return self.rng.randint(control.low, max(control.low, min(control.high, 5)))
        return self.pick(WORDS)

    def change_to(self, game, roll):
        control = self.pick(roll_controls(game, roll))
        return move(set_roll, control.key, self.value_for(control))

    def go_on_rolling(self, game):
        roll, luck = game.campaign.roll, self.rng.random()
        if luck < 0.03:
            return cancel_roll
        if luck < 0.08:
            return self.act(game) or close_roll
        if luck < 0.1:
            return close_roll
        if luck < 0.4:
            return self.change_to(game, roll)
        if roll.throw:
            return move(choose, self.pick(all_choices(game, roll)))
        return move(throw_dice, throw_pool(roll_pool(game, roll), self.rng))

    def decide(self, game):
        card = show_prompt(game, self.pick(waiting(game)).id)
        entered = card.prompt.but(settings={})
        for _ in range(self.rng.randint(0, 5) if card.controls else 0):
            if control := self.pick(card.controls):
                entered = with_setting(entered, card.controls, control.key, self.value_for(control))
                card = show_prompt(game, entered.id, entered.settings)
        places = [place for place, one in enumerate(card.options) if not one.refusal]
        assert places or card.kind.dismissible or card.controls, f"no way out of {card.title}"
        if places and self.rng.random() < 0.95:
            return move(answer, entered.id, self.pick(places), entered.settings)
        return move(dismiss, entered.id) if card.kind.dismissible else None

    def among(self, offers):
        offer = self.pick(one for one in offers if not one.refusal)
        return offer and offer.move

    def take_next_step(self, game):
        last = game.campaign.last
        return self.among(next_steps(game, last, last.result.choice))

    def see_to_what_waits(self, game):
        one = self.pick(all_waiting(game, game.campaign.roll or game.campaign.last))
        return one and (one.put_away.move if self.rng.random() < 0.2 else self.among(one.offers))

    def follow_checklist(self, game):
        return self.among(offer for step in checklist(game) for offer in step.offers)

    def take_offer(self, game):
        campaign = game.campaign
        slot, subjects = self.pick(
            [
                *[(additions.character_offers, campaign.characters.values())] * 4,
                (additions.faction_offers, campaign.factions.values()),
                (additions.clock_offers, campaign.clocks.values()),
                (claim_offers, range(len(game.crew.claims))),
                *((one, None) for one in (additions.crew_offers, additions.roll_offers)),
                *[(additions.table_offers, None)] * 2,
            ]
        )
        if subjects is None:
            return self.among(slot(game))
        return self.among(slot(game, self.pick(subjects))) if subjects else None

    def act(self, game):
        kind, traits = self.pick([("action", ACTIONS)] * 3 + [("resistance", ATTRIBUTES)])
        who = self.pick(game.at_table)
        return who and move(open_roll, kind, who=who.id, trait=self.pick(traits))

    def change_phase(self, game):
        return move(set_phase, self.pick(PHASES))

    def switch(self, game):
        free = self.pick(one for one in switches(game) if not one.refusal)
        return free and move(switch_variant, free.variant.id, not free.on)

    def write_by_hand(self, game):
        campaign, packs, pick, some = game.campaign, content(game), self.pick, self.rng.randint
        upgrade = copy_as(Upgrade, pick(packs.upgrades.values()))
        newcomer = move(create_character, Concept(name="Newt", playbook=pick(packs.playbooks)))
        if len(game.at_table) < 2:
            return newcomer
        who = pick(game.at_table).id
        doomed = pick(
            one.id for one in campaign.entities() if "-" in one.id and hasattr(one, "name")
        )
        moves = [
            newcomer,
            move(delete, doomed),
            move(take_stress, who, some(-2, 7)),
            move(take_harm, who, some(1, 3), pick(WORDS)),
            move(gain_coin, pick([who, "crew"]), some(1, 6)),
            move(gain_stash, who, some(-5, 30)),
            move(mark_xp, who, pick(XP_TRACKS), some(1, 6)),
            move(gain_rep, some(1, 8)),
            move(add_heat, some(1, 7)),
            move(add_clock, "Tick", some(1, 6), owner=pick([None, who, *campaign.factions])),
            move(add_faction, "The Others", tier=some(0, 6)),
            move(add_cohort, "Hands", types=("Thugs",), harm=some(0, 4)),
            move(tie_to, who, "Sawtooth", pick(["friend", "healer", "contact"])),
            move(take_ability, who, copy_as(Perk, packs.abilities[pick(["Ritual", "Physicker"])])),
            *[move(take_ability, who, copy_as(Perk, pick(packs.abilities.values())))] * 2,
            move(take_ability, "crew", copy_as(Perk, pick(packs.crew_abilities.values()))),
            move(set_upgrade, upgrade, some(0, 4)),
            move(add_claim, packs.claim(pick(packs.claims), held=True)),
        ]
        if faction := pick(campaign.factions):
            moves.append(move(set_status, faction, some(-3, 3)))
        if clock := pick(campaign.clocks):
            moves += [move(tick_clock, clock, some(-1, 8))] * 2
        return pick(moves)
