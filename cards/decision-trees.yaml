title: Decision trees
cards: []
