"""Model-written sentences on unrelated subjects, each with a query that should find it."""

QUERY_OF = {
    "The kettle switches off before the water boils.": "My kettle stops heating too early",
    "A tenant must give one month's notice before moving out of the flat.": "ending a lease",
    "Plants turn sunlight, water and carbon dioxide into sugar.": "photosynthesis",
    "The patient has had a dry cough and a high temperature since Monday.": (
        "fever and coughing for days"
    ),
    "The train to the coast was cancelled because a tree had fallen on the line.": (
        "rail disruption"
    ),
    "I was charged twice for the same order and would like my money back.": (
        "refund for a double payment"
    ),
    "The striker scored in the last minute, and the home side won the cup.": "football final",
    "Prices rose by six percent last year, so wages buy less than they did.": "inflation",
    "The app closes as soon as I tap the camera button.": "It crashes when I try to take a photo.",
    "Knead the dough for ten minutes and leave it to rise in a warm place.": "how to bake bread",
    "The empire fell after decades of civil war and invasion.": "collapse of ancient Rome",
    "A prime has no divisors other than one and itself.": "prime numbers",
    "The car pulls to the left and squeals whenever I slow down.": "noisy brakes",
    "Voters will choose a new parliament on the first Sunday in May.": "general election",
    "Water is dripping through the kitchen ceiling from the bathroom above.": (
        "We have a leaking pipe upstairs."
    ),
    "The violins carry the melody while the brass enters softly beneath them.": "orchestral music",
    "Heavy rain and strong winds are expected in the north tonight.": "storm warning",
    "Our puppy chews the furniture when he is left alone.": "dog behaviour problems",
    "Staff may take twenty-five days of paid leave each year.": "holiday allowance",
    "The moon passes between the earth and the sun and hides it for a few minutes.": (
        "solar eclipse"
    ),
    "I can't sign in, and the link to choose a new password never arrives.": (
        "locked out of my account"
    ),
    "The jury found the defendant guilty, and the judge gave him four years.": "criminal trial",
    "Lava and ash poured from the mountain and buried two villages.": "volcanic eruption",
    "The parcel was marked as delivered, but nothing has come.": "Where is my missing package?",
    "Children learn to read faster when they sound out each letter.": "teaching phonics",
    "The novel follows three sisters who inherit a farm from their father.": (
        "plot of a family saga"
    ),
    "Stretch before you run, and increase the distance a little each week.": "marathon training",
    "The function calls itself until it reaches the simplest case.": "recursion",
    "Wear goggles and gloves when you handle the acid.": "laboratory safety",
    "The wheat was harvested late, and the yield was poor after the dry summer.": (
        "Drought has hurt the crops."
    ),
    "You need a valid passport and a visa to enter the country.": "travel documents",
    "The bridge rests on steel cables that hang from two concrete towers.": (
        "suspension bridge design"
    ),
}
