"""How games of tubes are read from the table and shown. It is loaded only for those."""
