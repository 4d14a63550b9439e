"""The last stage: a draft is given its die, its ranges and its name."""
