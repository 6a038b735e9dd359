"""The commonest function words of each language.

They carry no topic. Words that matter in a fault report, such as "not", "down" and "full", are
left out on purpose.
"""

_LISTS = {
    "ar": "في من على إلى أن عن مع هذا هذه التي الذي كان هو هي ما أو ثم بعد عند",
    "ca": "el la els les i de del que en un una és amb per al es va als dels però aquest",
    "cs": "a se na je že v s z do to pro ale jako jsem byl byla po při který také nebo jsou",
    "da": "og i at det en den til er som på de med af for der var et har jeg blev efter fra",
    "de": """der die das und ist ein eine einen einem einer zu den dem des mit von auf für im in
        sich es ich wir sie er wurde wird werden war bei nach auch als an aus dass hat sind oder""",
    "el": "και το να η ο της του την με σε τα για που από οι των στο στη είναι",
    "en": """a about after again all also although am an and another any are as at be because been
        before being between both but by can could did do does doing during each either even ever
        every for from further had has have having he her here hers herself him himself his how
        however i i'd i'll i'm i've if in into is it it's its itself just let many may me might
        more most much must my myself now of on once one only onto or other our ours own quite
        rather really same shall she should since so some still such than that that's the their
        theirs them themselves then there therefore these they this those though through thus to
        too upon us very was we we'll we're we've were what when where whether which while who
        whom whose why will with within would yet you you'll you're you've your yours""",
    "es": """el la los las de del que y en un una es se por con para al lo su como más pero fue
        está este esta ha le mi cuando""",
    "fa": "و در به از که این را با است برای آن یک شد می های بود",
    "fi": "ja on että se oli kun mutta tai myös ovat joka sen ole niin kuin tämä hän jälkeen",
    "fr": """le la les de des du un une et est en que qui dans pour sur au aux avec ce cette il
        elle je nous vous se par été sont mais ou à""",
    "hi": "है हैं के की का में से को और पर यह एक लिए भी था थी हो कि तो ही या इस",
    "hu": "a az és hogy egy is van volt meg de ez már csak vagy után mint",
    "id": "yang dan di ke dari ini itu untuk dengan pada adalah saya sudah akan atau juga bisa",
    "it": """il lo la gli le di del della che e è un una in per con si da al nel sono ho ha ma
        come dopo stato questo""",
    "nl": """de het een en van is dat op te in voor met zijn er aan ik wordt werd bij naar ook
        maar om na deze heeft""",
    "no": "og i å det en den til er som på de med av for at var et har jeg ble etter fra",
    "pl": "i w z na się do to że jest o po jak ale od dla przez czy był oraz został",
    "pt": """o a os as de do da dos das que e é em um uma para com por na ao se foi mas está
        quando após""",
    "ro": "și în de la cu un o este pe că din care pentru au fost se mai după sunt",
    "ru": "и в на что с по как это к из у за от для о но был была при после я он мы",
    "sv": "och i att det en den till är som på de med av för var ett har jag efter från",
    "tr": "ve bir bu için ile da de olarak çok daha gibi ama sonra olan ki mi",
    "uk": "і в на що з по як це до із у за від для та але був була при після я він ми",
}

STOP_WORDS = {language: frozenset(words.split()) for language, words in _LISTS.items()}
