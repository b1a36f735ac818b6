"""Everything about Cambio. `scorekeeper.engine.cambio` has its public names."""

from scorekeeper.games.cambio import sentences
from scorekeeper.wording.sentences import learn

learn(sentences.SENTENCES, names=sentences.NAMES)
