"""What several families of estimators use."""
