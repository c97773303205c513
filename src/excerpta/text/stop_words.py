"""English function words."""

STOP_WORDS = frozenset(
    """
    a about above after again against all also although am among an and another any are as at
    be because been before being below between both but by can cannot could d did didn do does
    doesn doing don down during each either else etc even ever every few for from further had has
    have having he her here hers herself him himself his how however i if in into is isn it its
    itself just ll m many may me might more most much must my myself neither no nor not now of off
    on once only onto or other others our ours ourselves out over own per re s same shall she should
    since so some such t than that the their theirs them themselves then there therefore these
    they this those though through thus to too under until up upon us ve very via was wasn we were
    what when where whether which while who whom whose why will with within without would yet you
    your yours yourself yourselves
    """.split()
)
