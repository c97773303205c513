"""Short forms whose full stop need not end a sentence, and words that tend to begin one."""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# These lead on to a name or an example. All lists are in lower case, without the last full stop.
LEADING = _set(
    """
    mr mrs ms mx messrs mme mlle dr drs prof profs rev fr hon pres gov sen sens rep reps amb gen
    lt col maj capt cmdr cdr adm sgt cpl pvt pfc spc brig det insp supt mt mts ste
    v vs e.g i.e eg ie cf viz approx incl excl esp resp a.k.a w.r.t
    """
)

# These are short forms only before a number or a label: "No. 4", but "She said no."
NUMBERING = _set(
    """
    no nos nr art arts sec secs sect subsec fig figs tab tbl eq eqs eqn ref refs vol vols pt pts ch
    chap chs cl para paras par pars subd subds pp pg pgs ln ex exs exh doc docs dkt tr op ops reg
    regs sch sched tit div ser ver ext tel fax apt rm ca circ est min max avg id ibid nn fn rs
    amend app supp
    jan feb mar apr jun jul aug sep sept oct nov dec mon tue tues wed thu thur thurs fri sat sun
    """
)

# These may end a sentence, and do when a word of STARTERS follows.
TRAILING = _set(
    """
    etc &c al rel seq inc corp co cos ltd bros assn assoc dept univ inst jr sr esq st ave blvd rd
    hwy ft oz lb lbs sq hr hrs yr yrs mos ed eds cit ph.d govt intl natl mfg
    """
)

# The same, but only with a capital: the names of courts, reporters, journals and states.
CITING = _set(
    """
    acad acc adm admin adv aff agric am amdt ann appx arg assoc atty auth bankr bd biol br
    bull bur bus cas cent cert chem cir civ clin cmty cnty com comm comp cong conf cons consol const
    constr ct crim ctr def dep dev dig dist distrib econ educ elec eng ent enters env envtl equip
    evid exch exec fam fed fin found gaz grp guar hist hosp ind indem indus info ins int inv invs
    jud jur lab leg legis lib litig ltr mag mach mar med mem mgmt misc mkt mktg mot mun mut nat org
    pac pen pet pharm phil phys pl pls pol prac proc prod prods prop prot psych psychol pub rec
    rep res ry sav sci sec serv servs sess soc stat stats sup super sys tech tel transp treas
    twp unif util vet wall wheat how
    ala ariz ark cal calif colo conn del fla ga haw ill kan ky la md mass me mich minn miss mo mont
    neb nev okla ore pa penn tenn tex va vt wash wis wisc wyo so
    """
)

# Other languages' short forms, all taken as LEADING unless listed in OTHER_TRAILING.
OTHER_LEADING = {
    "de": _set(
        """
        abb abs abschn allg anm aufl az bd betr bspw bzgl bzw ca dipl ehem einschl engl evtl exkl
        geb gem ggf ggfs hl hr hrn hrsg ing inkl insb kap lfd lt mind nr rd rn sog st u.a urt vgl
        z.b d.h z.t ziff zzgl
        """
    ),
    "fr": _set("m mm mmes me mgr pr av bd env p.ex c.-à-d st"),
    "es": _set("sr sra srta sres dra dña ud uds lic ing av avda pág págs núm aprox ej p.ej ee"),
    "it": _set("sig sigg dott avv ing on geom pag es cfr"),
    "pt": _set("sr sra srs dra eng exmo exma av pág aprox"),
    "nl": _set("dhr mevr mw ir ing bijv bv blz o.a d.w.z m.b.t ca"),
    "sv": _set("t.ex bl.a dvs s.k kl ca"),
    "da": _set("f.eks bl.a dvs kl ca hr"),
    "no": _set("f.eks bl.a dvs kl ca"),
    "fi": _set("esim mm ns ks"),
    "pl": _set("np tzw tj ul m.in godz inż mgr ok św"),
    "cs": _set("např tzv tj ul ing mgr mudr sv str"),
    "ru": _set("ул им проф стр рис см т.е т.к напр св"),
    "uk": _set("вул ім проф стор рис див напр св"),
    "hi": _set("डॉ प्रो श्री सं पृ"),
}
OTHER_TRAILING = {
    "de": _set("usw mio mrd tsd str jh ff chr std"),
    "es": _set("uu"),
    "it": _set("ecc"),
    "nl": _set("enz"),
    "pl": _set("itd itp tys mln mld"),
    "ru": _set("гг руб тыс млн млрд др"),
}

# Languages that write an ordinal number with a full stop: "am 3. Mai".
DOTTED_ORDINALS = _set("cs da de fi hu no pl tr")

# With a capital, these are far more often a sentence's first word than part of a name.
STARTERS = _set(
    """
    a about accordingly according additionally after again all also although among an and another
    any are as at based because before both but by can consequently could despite did do does during
    each either even every finally following for from further furthermore given had has have he
    hence her here his how however i if in indeed instead is it its later let like likewise many
    meanwhile more moreover most much my neither nevertheless no nobody none nonetheless nor not
    nothing now of on once one only or other others otherwise our over perhaps please rather several
    she should similarly since so some specifically still such that the their then there therefore
    these they this those though through thus to today two under unless unlike until upon was we
    were what when where whereas whether which while who why with within without would yes yet you
    your
    accord cf compare ibid id mr mrs ms dr see
    aber allerdings als am auch auf außerdem bei da dabei damit danach dann das dem den denn der des
    deshalb die dies diese dieser dieses doch dort ein eine er es für hier ich im jedoch mit nach
    seit sie um und von vor wenn wie wir zudem zum zur
    ce cette elle elles il ils je le les mais nous une vous el ella las los pero una het
    """
)
