"""How a classification is tested on hidden labels."""
