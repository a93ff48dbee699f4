"""Everything round the board. Each view draws itself and says what can be clicked."""
