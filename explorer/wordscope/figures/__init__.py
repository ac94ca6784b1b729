"""Theme colours and pictures, painted alike for the screen and for export."""
