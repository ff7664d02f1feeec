"""What all protocols share: splits, tuning and scoring."""
