def Sum { dag D = (1 2, 3); }
