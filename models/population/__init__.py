"""From census counts to people per zone and building."""
