"""The full-screen game. A scene draws itself on a canvas, and lists what can be done in it."""
