"""From word vectors to places on a map. Geometry only."""
