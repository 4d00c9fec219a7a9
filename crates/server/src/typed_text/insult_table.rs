//! The common insults, slurs and obscenities of the game's languages. The table is model-written.
//!
//! Entries are separated by commas, and are folded before use. An entry matches whole words, except
//! that a `*` lets the word go on at that end. Use `*` only where no ordinary word has those letters.
//! A word that is also a common name or a food, such as Dick, Concha or Kike, is left out.

pub const INSULTS: [&str; 7] = [
    ENGLISH, SPANISH, FRENCH, GERMAN, PORTUGUESE, JAPANESE, CHINESE,
];

const ENGLISH: &str = "
    *fuck*, fuk, fck, fcking, fvck*, phuck*, stfu, shit, shits, shitty, shithead*, shitface*,
    shithole*, *bullshit*, dipshit*, *bitch*, biatch, cunt*, ass, arse, *asshole*, *arsehole*,
    ass hole, asshat, dumbass*, jackass*, fatass*, bastard, bastards, dickhead*, dick head,
    dickface, my dick, big dick, cock, cocks, *cocksuck*, pussy, twat*, wanker*, prick,
    douche bag, scumbag*, slut, sluts, slutty, whore*, skank, piss off, you suck, idiot,
    idiots, moron, morons, stupid, imbecile, loser, losers, retard, retards, retarded,
    *nigger*, nigga, niggas, niggaz, *faggot*, fag, fags, tranny, chink, chinks, gook, spic,
    spics, wetback*, raghead*, towelhead*, paki, nazi, nazis, *hitler*, sieg heil, white power,
    kkk, kill yourself, kys, kill jews, gas the jews, rapist, pedophile*, paedophile*, porn,
    porno*, penis, vagina, dildo*, blowjob*, tits, boobs, jizz";

const SPANISH: &str = "
    puta, putas, puto, putos, *hijoputa*, hijueputa*, hijo de puta, hija de puta, hdp, mierda*,
    *comemierda*, cabrón, cabrona, cabrones, gilipolla*, pendejo*, pendeja*, idiota, idiotas,
    estúpido, estúpida, subnormal, maricón, maricones, marica, joder, jódete, chinga, chingada,
    chingado, chingar, culero, culera, culo, verga, polla, zorra, perra, mamón, malparido,
    malparida, pelotudo, pelotuda, boludo, boluda, concha de tu madre, conchetumare, sudaca,
    negrata, tonto, tonta, retrasado mental";

const FRENCH: &str = "
    merde, merdes, merdeux, putain*, pute, putes, fils de pute, fdp, connard*, connasse*,
    conne, gros con, sale con, petit con, pauvre con, espèce de con, salope, salopes,
    salopard*, salaud*, enculé*, enfoiré*, nique ta*, nique sa*, niquer, ntm, ta gueule,
    trou du cul, mon cul, ton cul, couille, couilles, couillon*, branleur*, pouffiasse*,
    pétasse*, abruti, abrutie, crétin, crétine, débile, idiote, sale bâtard, tapette,
    tarlouze*, gouine, bougnoule*, youpin*, sale nègre, sale juif, sale arabe, fait chier";

const GERMAN: &str = "
    arsch, *arschloch*, *arschlöch*, arschgesicht*, arschgeige*, arschkriecher*, *scheiße*,
    scheiß*, fick, ficken, *ficker, fick dich, gefickt, *fotze*, hure, huren, *hurensohn*,
    hurensöhne, hurenkind*, nutte, nutten, *schlampe*, *wichser*, wixer, wixxer, *missgeburt*,
    miststück*, mistkerl*, drecksau*, drecksack*, dreckskerl*, *schwanzlutscher*, *schwuchtel*,
    spast, spasti, spacko, vollidiot*, idioten, idiotin, trottel, volltrottel, dummkopf,
    blödmann, dumme kuh, blöde kuh, halts maul, halt die fresse, verpiss dich, kacke, neger,
    kanake*, judensau*";

const PORTUGUESE: &str = "
    merda, merdas, bosta, porra, *caralho*, foda, foder, fodase, fodido, fodida, fuder,
    filho da puta, filha da puta, pqp, vsf, vtnc, no cu, cuzão, buceta*, boceta, xoxota,
    piroca, punheta*, punheteiro, arrombado*, arrombada*, babaca, otário, otária, imbecil,
    retardado, retardada, vagabunda, vadia, viado, viadinho, bicha, paneleiro, cabrão, corno,
    escroto, desgraçado, desgraçada";

const JAPANESE: &str = "
    *ばか, ばかやろ*, *ばか野郎*, *馬鹿*, ばーか, あほ, どあほ, *阿呆*, ぼけ, まぬけ, *間抜け*,
    くそ, *くそやろ*, *くそ野郎*, *くそがき*, *くそばば*, *くそじじ*, *くそったれ*, *糞*,
    *死ね*, しね, *殺す*, ぶっころ*, *くたばれ*, *きもい*, *うざい*, ぶす, でぶ, *きちがい*,
    *気違い*, *基地外*, がいじ, *池沼*, *ちんこ*, *ちんぽ*, *ちんちん*, まんこ, *おまんこ*,
    *うんこ*, *せっくす*, *やりまん*, びっち, *変態*, ふぁっく, baka, bakayaro*, kichigai";

const CHINESE: &str = "
    *傻逼*, *傻屄*, *傻比*, *傻b*, *傻叉*, *傻屌*, *傻瓜*, *傻子*, *煞笔*, *沙比*, *二逼*,
    *装逼*, *操你*, *肏*, *草你*, *艹你*, *日你妈*, *干你娘*, *幹你*, *草泥马*, *草泥馬*,
    *他妈的*, *他媽的*, *你妈的*, *你媽的*, *你妈逼*, *你妈死*, *去你妈*, *妈逼*, *尼玛的*,
    *王八蛋*, *混蛋*, *浑蛋*, *笨蛋*, *滚蛋*, *蠢货*, *蠢猪*, *白痴*, *白癡*, *脑残*, *腦殘*,
    *智障*, *弱智*, *废物*, *廢物*, *贱人*, *賤人*, *贱货*, *婊子*, *骚货*, *狗日的*, *狗娘养*,
    *杂种*, *雜種*, *畜生*, *去死*, *鸡巴*, *雞巴*, *屌你*, *仆街*, *支那人*, *黑鬼*, *死基佬*,
    *神经病*, *二百五, shabi, caonima, cnm, nmsl";

/// These words are insults only with their accents. A `cono`, for one, holds ice cream.
pub const ONLY_WITH_ACCENTS: [&str; 4] = ["coño", "pédé", "möse", "bâtarde"];

/// These ordinary phrases hold an entry of the table, often one of another language.
pub const HARMLESS: &str = "
    en retard, de retard, du retard, le retard, sans retard, mit pute, pute mit, *ぱちんこ*,
    *ちんちん電車*, *うんこう*, *体操你*, *傻瓜相机*, *傻瓜式*, *废物利用*";

/// A random code must not have these letters in a row either, although a name may.
pub const NOT_IN_CODES: &str = "
    sex, xxx, wtf, fkn, fuc, fuq, dick, dck, cnt, sht, btch, nig, ngr, fgt, jew, gay, anal,
    anus, rape, cum, tit, piss, poo, nsdap, 1488, 666, cul, bite, pene, pito, caca, cono,
    pede, tmd";
