"""What a researcher would write without privml. Nothing here imports it."""
