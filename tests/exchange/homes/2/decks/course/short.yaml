cards: [{question: Two and two, answer: four}]
