"""Everything about Combo Buster. `scorekeeper.engine.combo_buster` has its public names."""

from scorekeeper.games.combo_buster import sentences
from scorekeeper.wording.sentences import learn

learn(sentences.SENTENCES, styles=sentences.STYLES)
