title: words
cards:
  - question: moon
    answer: luna
    meta: imported 3d860bcbea0c/9df8f5d8

  - question: cat
    answer: el gato
    meta: imported 19e985a2841e/2f24bd83

  - question: sun
    answer: sol
    meta: imported fdc73195cbf2/ffcc7406

  - question: sea
    answer: mar
    meta: imported 3a428436a6b0/55539c1d

  - question: red
    answer: rojo
    meta: imported ba8e1824c194/54221673

