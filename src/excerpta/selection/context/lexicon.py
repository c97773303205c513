"""The English word lists that stand in for a tagger."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _with_plurals(text: str) -> frozenset[str]:
    endings = ("s", "ch", "sh", "o", "x")
    return _words(text) | {
        word[:-1] + "ies"
        if word[-1] == "y" and word[-2] not in "aeou"
        else word + ("es" if word.endswith(endings) else "s")
        for word in text.split()
    }


PRONOUNS = {
    **dict.fromkeys(["he", "him", "his", "himself"], "he"),
    **dict.fromkeys(["she", "her", "hers", "herself"], "she"),
    **dict.fromkeys(["it", "its"], "it"),
    **dict.fromkeys(["they", "them", "their", "theirs"], "they"),
}
SUBJECT_PRONOUNS = _words("i you we he she it they who")
POSSESSIVES = _words("my your our his her its their whose")
DETERMINERS = POSSESSIVES | _words(
    """a all an another any both each either every many most no several some such the these this
    those"""
)
PREPOSITIONS = _words(
    """about above according across after against along amid among around as at before behind below
    beside besides between beyond by despite during except following for from in including inside
    into like near of off on onto outside over per since than through throughout to toward towards
    under unlike until upon versus via with within without"""
)
SUBORDINATORS = _words(
    """although because but how if once so that though unless what when whenever where whereas
    whether which while who whom why yet"""
)
MODALS = _words("can cannot could may might must shall should will would 'll 'd do does did n't")
AUXILIARIES = MODALS | _words("am are be been being had has have having is was were 're 've 'm")
OTHER_FUNCTION_WORDS = _words(
    """'s again ago almost already also always and anyway away back down else even ever far further
    furthermore hence here hmm however huh indeed instead itself just later less maybe me meanwhile
    mm mm-hmm more moreover much myself never nevertheless nor not now often oh ok okay only or
    otherwise out perhaps please quite rather sometimes soon still themselves then there therefore
    thus today together tomorrow too uh um up us very well yeah yes yesterday"""
)
FUNCTION_WORDS = (
    DETERMINERS
    | PREPOSITIONS
    | SUBORDINATORS
    | AUXILIARIES
    | OTHER_FUNCTION_WORDS
    | SUBJECT_PRONOUNS
    | frozenset(PRONOUNS)
)

SPEECH_VERBS = _words(
    """added adds admitted argued argues asked claimed claims commented contends explained explains
    insisted noted recalled replied said says stated tells testified told warned writes wrote"""
)
VERBS = (
    SPEECH_VERBS
    | _words(
        """became began begun born bought broke broken brought built came caught chose chosen done
        drew driven drove fell felt flew fought found gave given gone got grew grown heard held kept
        knew known led left lost made meant met paid put ran rose sang sat saw seen sent set shot
        shown sold sought spent spoke stood struck taken taught thought threw took understood went
        won wore written"""
    )
    | _with_plurals(
        """accept achieve acknowledge affect agree allow appear apply ask assume become begin
        believe bring carry come consider consist contain continue create depend describe develop
        enable ensure exist expect explain fail fall feel find follow get give go grow happen hear
        help hold improve include indicate involve keep know let lie live look make mean meet occur
        offer perform prevent produce propose provide receive reduce refer remain represent require
        reveal say see seek seem serve show speak suggest take tell tend think try understand
        undertake want warrant wish write"""
    )
)
NOUNS_LIKE_VERBS = _words("bed breed creed deed feed greed hundred need seed shed speed weed")
NOUNS_LIKE_ADVERBS = _words(
    "ally anomaly assembly belly butterfly family monopoly rally reply supply"
)
IRREGULAR_PLURALS = _words(
    "bacteria children criteria data feet media men mice people police women"
)

MALE = _words(
    """actor boy boyfriend brother businessman chairman dad duke emperor father gentleman
    grandfather grandson husband king lord man mr nephew pope priest prince sir son spokesman
    uncle"""
)
FEMALE = _words(
    """actress aunt baroness businesswoman chairwoman dame daughter duchess girl girlfriend
    granddaughter grandmother lady madam miss mom mother mrs ms mum niece princess queen sister
    spokeswoman widow wife woman"""
)
TITLES = _words(
    """capt captain col dame det detective dr gen gov governor judge justice king lady lord lt madam
    mayor minister miss mr mrs ms pope president prince princess prof professor queen rep rev
    secretary sen senator sgt sir"""
)
PEOPLE = (
    MALE
    | FEMALE
    | TITLES
    | _words(
        """activist adviser agent analyst appellant appellee applicant architect artist attorney
        author baby candidate chair chief child claimant client coach colleague commander counsel
        critic defendant director doctor driver editor employee engineer examiner executive expert
        founder friend head lawyer leader manager member nurse officer official owner partner
        patient person petitioner physician pilot plaintiff player poet researcher resident
        respondent singer soldier spokesperson star student suspect teacher teenager tenant
        treasurer veteran victim witness worker writer"""
    )
)
GROUPS = _words(
    """administration agency army association authority band bank board club co college commission
    committee company congress corp corporation council court defense department family firm
    foundation government group hospital inc institute jury llc ltd ministry office organisation
    organization parliament party school senate service society staff team union university"""
)
PLACES = _words(
    """act airport america area avenue bay beach bridge center centre church city county district
    east hall hill house island islands kingdom lake mount museum new north park province region
    republic river road san sea south square state states station street town united valley village
    west"""
)
TIMES = _with_plurals(
    """afternoon april august autumn century day decade december evening february friday hour
    january july june march minute moment monday month morning night november october saturday
    season september spring summer sunday thursday time tuesday wednesday week weekend winter
    year"""
)
# After "this", these are the text itself, or its own time and place.
AT_HAND = TIMES | _words(
    """act action agreement amendment appeal appendix application article board book case chapter
    circuit clause contract country court date decision deed document email era essay exhibit form
    guide item judgment lease letter manual matter meeting memorandum note notice one opinion order
    page panel paper paragraph part point policy post proceeding project proposal provision remand
    report research review schedule section site stage story study subsection survey terms thesis
    thing tribunal undertaking website work world"""
)
NAME_PARTICLES = _words("al bin da de del der la van von")
MALE_NAMES = _words(
    """aaron adam ahmed alan albert alexander ali andrew anthony antonio arthur barack ben benjamin
    bill bob brian bruce carl carlos charles chris christopher dan daniel dave david dennis donald
    douglas edward eric francis frank fred frederick gary george greg hans harry henry ian ivan jack
    jacob james jason jeff jeffrey jeremy jim joe johann john jonathan jose joseph joshua juan
    justin keith ken kenneth kevin larry louis luis luke mark martin matt matthew michael mike
    mohammed muhammad neil nicholas nick patrick paul peter philip pierre ralph raymond richard
    robert roger ronald ryan samuel scott sean simon stephen steve steven thomas tim timothy todd
    tom tony victor vladimir walter wayne william"""
)
FEMALE_NAMES = _words(
    """alice alison amanda amy angela ann anna anne barbara beth betty carol caroline catherine
    charlotte christine claire clare debbie deborah diane dorothy eleanor elizabeth ellen emily emma
    frances grace hannah heather helen hillary holly jane janet jennifer jenny jessica jill joan
    joanne judith judy julia julie karen kate katherine kathleen katie kelly laura lauren linda lisa
    louise lucy margaret maria marie mary megan michelle nancy natalie nicole rachel rebecca rose
    ruth sally sarah sharon sophie stephanie susan wendy"""
)
