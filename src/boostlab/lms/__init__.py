"""Canvas, Moodle, Blackboard and Brightspace: their downloads in, their grade sheets out."""

CANVAS, MOODLE, BLACKBOARD, BRIGHTSPACE = "Canvas", "Moodle", "Blackboard", "Brightspace"
