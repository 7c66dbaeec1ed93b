"""The kit's pieces as designed. Play never uses these: they only judge a builder's work.

Levels are calculated, in µT, for a seated piece. A test holds them to the field model.
"""

TUBE_UT = (577, 1097, 2224, 5241)  # sizes 1 to 4
TUBE_MAGNETS = (8, 6, 4, 3)
# The tall Any4 shapes and then the short, each in the order of their pieces' numbers.
_TALL_UT, _SHORT_UT = (10232, 5569, 1198, 2844), (3989, 1911, 7517, 13871)
PIECE_UT = _TALL_UT * 2 + _SHORT_UT * 2  # by piece: light and dark have the same magnets
STRONGEST = "SLQF"  # and the steadiest from socket to socket, so the best to calibrate with

# Each of these has the kit's figures, and then those of revision B, which builders still own.
TUBE_SETS = (TUBE_UT, (226, 555, 1223, 2832))
TUBE_MAGNET_SETS = (TUBE_MAGNETS, (3, 4, 5, 1))
PIECE_SETS = (PIECE_UT, (4431,) * 16)
