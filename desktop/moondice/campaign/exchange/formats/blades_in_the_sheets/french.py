"""The names in a French file. Those that are spelt the same in English need no entry."""

from moondice.campaign.exchange.pack_entries import name_key

_NAMES = """
Perception=Insight; Chasser=Hunt; Étudier=Study; Observer=Survey; Bricoler=Tinker;
Adresse=Prowess; Manipuler=Finesse; Infiltrer=Prowl; Affronter=Skirmish; Démolir=Wreck;
Volonté=Resolve; Invoquer=Attune; Commander=Command; Conspirer=Consort; Influencer=Sway;

Détaché=Cold; Hanté=Haunted; Obsédé=Obsessed; Paranoïaque=Paranoid; Irresponsable=Reckless;
Sentimental=Soft; Instable=Unstable; Vicieux=Vicious;

Guerrier né=Battleborn; Garde du corps=Bodyguard; Combattant spectral=Ghost Fighter; Meneur=Leader;
À ne pas prendre à la légère=Not to Be Trifled With; Féroce=Savage; Vigoureux=Vigorous;
Tireur d’élite=Sharpshooter; Concentration=Focused; Chasseur spectral=Ghost Hunter;
Éclaireur=Scout; Survivant=Survivor; Dur à cuire=Tough as Nails; Vengeur=Vengeful;
Alchimiste=Alchemist; Analyste=Analyst; Artificier=Artificer; Force d’âme=Fortitude;
Sceau spectral=Ghost Ward; Toubib=Physicker; Venimeux=Venomous;
Infiltré=Infiltrator; Embuscade=Ambush; Casse-cou=Daredevil;
Le diable au corps=The Devil's Footsteps; Voile spectral=Ghost Veil; Ombre=Shadow;
Gambit=Rook's Gambit; Bas les masques=Cloak & Dagger; Voix spectrale=Ghost Voice;
De l’autre côté du miroir=Like Looking into a Mirror; Petit à-côté=A Little Something on the Side;
Magnétisme=Mesmerism; Aie confiance=Trust in Me;
Anticipation=Foresight; Calculateur=Calculating; Influent=Connected; Vice caché=Functioning Vice;
Contrat spectral=Ghost Contract; Taulier=Jail Bird; Tête pensante=Mastermind;
Tisseur de toile=Weaving the Web;
Domination=Compel; Sens spectral=Ghost Mind; Volonté de fer=Iron Will; Spirite=Occultist;
Rituel=Ritual; Inspiration mystique=Strange Methods; Tempête=Tempest; Paré=Warded;

Une lame ou deux=A Blade or Two; Couteaux de lancer=Throwing Knives; Pistolet=Pistol;
Second pistolet=2nd Pistol; Arme lourde=Large Weapon; Arme inhabituelle=Unusual Weapon;
Armure=Armor; +Lourde=Heavy Armor; Matériel de cambriolage=Burglary Gear;
Matériel d’escalade=Climbing Gear; Accessoires occultes=Arcane Implements;
Matériel de faussaire=Subterfuge Supplies; Outils de démolition=Demolition Tools;
Outils de bricolage=Tinkering Tools; Lanterne=Lantern; Amulette contre les esprits=Spiritbane Charm;
Arme à une main de qualité=Fine hand weapon; Arme lourde de qualité=Fine heavy weapon;
Arme ou outil effrayant=Scary weapon or tool; Menottes et chaîne=Manacles and chain;
Potion de rage=Rage essence;
Paire de pistolets de qualité=Fine pair of pistols; Fusil long de qualité=Fine long rifle;
Cartouches électroplasmiques=Electroplasmic ammunition; Animal dressé pour la chasse=Hunting pet;
Longue-vue=Spyglass;
Outils de bricolage de qualité=Fine tinkering tools;
Outils de démolition de qualité=Fine wrecking tools;
Sarbacane, fléchettes et seringues=Blowgun, darts and syringes;
Bandoulière (3 utilisations)=Bandolier; Seconde bandoulière (3 utilisations)=2nd Bandolier;
Un gadget=Gadget; Un autre gadget=Gadget; Encore un gadget=Gadget;
Passe-partout de qualité=Fine lockpicks; Cape noire de qualité=Fine shadow cloak;
Matériel d’escalade léger=Light climbing gear; Potion de silence=Silence potion;
Lunettes de vision nocturne=Dark-sight goggles;
Vêtements et bijoux de qualité=Fine clothes and jewelry; Déguisement de qualité=Fine disguise kit;
Dés pipés et cartes marquées de qualité=Loaded dice and trick cards;
Poudre hypnotique=Trance powder; Canne-épée=Cane-sword;
Fausse identité de qualité=Fine cover identity; Whisky de qualité=Fine whiskey;
Plans et schémas=Blueprints; Potion de sommeil=Slumber essence; Pistolet de poche=Palm pistol;
Harpon à éclair de qualité=Fine lightning hook; Marque spirite de qualité=Fine spirit mask;
Masque spirite de qualité=Fine spirit mask; Fioles d’électroplasme=Electroplasm vials;
Flacons à esprits=Two spirit bottles; Clé fantôme=Ghost key;
Amulette contre les démons=Demonbane charm
"""


def from_french() -> dict[str, str]:
    """The English names, by the `name_key` of the French."""
    pairs = (pair.split("=") for pair in _NAMES.split(";"))
    return {name_key(french): english.strip() for french, english in pairs}
