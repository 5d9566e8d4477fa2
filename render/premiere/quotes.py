"""What the critics say, by the angle that they take, and the invented papers they say it in."""

PUBLICATIONS = (
    "The Daily Sprocket",
    "Aisle Seat Quarterly",
    "The Evening Usherette",
    "Sticky Floor Review",
    "The Sunday Splice",
    "Popcorn & Grievance",
    "The Back Row Bugle",
    "Cahiers du Car Park",
    "The Matinee Inquisitor",
    "Armrest Monthly",
    "The Projectionist’s Lament",
    "What Choc Ice?",
)

QUOTES: dict[str, tuple[str, ...]] = {
    "high": (
        "They will be teaching {scene} in film schools, and only partly as a warning.",
        "I came to sneer and stayed to read the credits.",
        "From {first} to {last}, I forgot that I had parked illegally.",
        "In focus, in order and, against all advice, rather wonderful.",
        "I have seen {scene} four times now. My family has been very understanding.",
        "Not one person looked at their phone. One man looked at mine.",
        "The ending, {last}, had me on my feet, and not to leave.",
        "Somebody here knew what they were doing. The search continues.",
    ),
    "low": (
        "Every decision is wrong. I have booked for Friday and Saturday.",
        "{scene} is the worst thing I have ever seen, and I want it at my funeral.",
        "You can see the microphone so often that it deserves an agent.",
        "No stars. Unmissable.",
        "The audience already knows the words, which is more than the cast did.",
        "It opens with {first} and, heroically, gets worse.",
        "A lesser crew would have got something right by accident.",
        "Bring a friend, a costume and something soft to throw.",
    ),
    "mediocre": (
        "It is certainly a film. I checked.",
        "I remember {first}, and then a man with a broom asking me to leave.",
        "Ideal for a long flight, provided that you have a window.",
        "Five scenes, one after another, exactly as threatened.",
        "I felt a stirring during {scene}, but it was my phone.",
        "Too good to laugh at and too bad to mention.",
        "The seats were very comfortable.",
        "It will be forgotten, and I have made a start.",
    ),
    "genre": (
        "A perfectly good film, possibly, for some other poster.",
        "I went back out twice to check the number on the door.",
        "The title and the film should really be introduced some time.",
        "{scene} raises many questions, chiefly at the refund desk.",
    ),
    "company": (
        "The studio would not let me see it, and I have never been so grateful or so curious.",
        "I am told that {scene} is superb. So is the padlock.",
        "Everything a film should be, except what was ordered.",
        "The finest picture ever to prop open a fire door.",
    ),
    "budget": (
        "You can see every dollar on the screen. It doesn’t take long.",
        "It stops at {last}, when a man comes in and unplugs things.",
        "The bailiffs give the performance of the year.",
        "A bold study of what happens when the cheque bounces.",
        "I was asked to review it, and then whether I could lend them the bus fare.",
        "{scene} looks expensive, and so it proved.",
    ),
    "schedule": (
        "Eagerly awaited, and likely to stay that way.",
        "The child star has since retired.",
        "They spent so long on {scene} that the location is now flats.",
        "Timeless, in the sense that they had none left.",
        "A film that takes its time, and then everybody else’s.",
        "After {last}, somebody turns off the lights. I gather it was the caretaker.",
    ),
    "nothing shot": (
        "Not a single wasted frame.",
        "Flawless. I looked everywhere for a flaw, and for the film.",
        "A daring piece that asks whether cinema needs footage.",
        "The lens cap is a revelation.",
        "I could not fault the acting.",
        "At no minutes long, it never outstays its welcome.",
    ),
    "masterpiece": (
        "Close the other cinemas. We are finished here.",
        "I have run out of stars and sent the boy for more.",
        "There is cinema before {scene}, and there is this lovely lie-down after it.",
        "I have been unkind for thirty years, and now I see that I was waiting.",
    ),
    "scraped through": (
        "It clears the bar, and you can hear the bar wobbling.",
        "Good, by the width of a false moustache.",
        "One scene fewer and I would have been horrible. Thank {last}.",
    ),
    "saved by the script": (
        "Shot like a hostage video, written like a dream.",
        "Whoever put these scenes in this order should be given a small island.",
        "I saw the rushes. What the editor has done is legally witchcraft.",
    ),
    "last dollar": (
        "Made for the price of a sandwich, which the crew then shared.",
        "By {last} they are visibly lighting it with a fridge. A triumph.",
        "Proof that money isn’t everything, from people who have none.",
    ),
    "last day": (
        "The print was still wet, and so were my eyes.",
        "I believe that {last} was being shot while we watched {first}.",
        "Breathless. The courier especially.",
    ),
    "troubled": (
        "Nobody ever did deal with {problem}, and the film is richer for it.",
        "The set was a disaster area. May all disasters be this watchable.",
    ),
    "mostly comedic": (
        "I laughed until the row in front moved.",
        "{scene} cost me a rib. Worth it; I have others.",
    ),
    "mostly sentimental": (
        "I rang my mother from the foyer. I rang everybody’s mother.",
        "So warm that my choc ice never stood a chance.",
    ),
    "mostly tragic": (
        "I wept so much that the popcorn needed no salt.",
        "Nothing good happens to anyone. I have never been happier.",
    ),
    "mostly dramatic": (
        "I paid for a whole seat and used only the edge.",
        "So tense that I have brought the armrest home with me.",
    ),
    "mostly violent": (
        "No piece of furniture survives. Magnificent.",
        "I watched through my fingers and counted them afterwards.",
    ),
    "every mood": (
        "I laughed, I cried, I ducked. I should like to sit quietly now.",
        "Five scenes, five moods and no warning whatever.",
    ),
    "one short": (
        "So nearly good that it seems rude.",
        "One more take of {scene} and I would have had to be nice.",
        "Greatness passes this film in the corridor and almost says hello.",
    ),
    "not bad enough": (
        "Dreadful, but not dreadful enough to recommend.",
        "One moment of competence ruins the whole thing.",
        "With a little less effort, this could have been a classic.",
    ),
    "sunk by the script": (
        "The crew and the script appear to have had a falling-out.",
        "Somebody should have read it first. It was right there on the chair.",
    ),
    "missing genre": (
        "I was promised {missing}. I wore the outfit.",
        "As {missing} goes, this went before I arrived.",
    ),
    "banned genre": (
        "They were asked for one thing, and it was no {banned}.",
        "All is well until the {banned} wanders in from the studio next door.",
    ),
    "one scene": (
        "{first} is a fine opening and, it turns out, a fine middle and end.",
        "I bent down for my drink and missed it.",
    ),
    "no ending": (
        "Four-fifths of a triumph. I have been making up endings on the bus.",
        "After {last}, I could not wait to see what happens. Nor, it seems, can I.",
    ),
    "beset": (
        "Historians will blame {problem}. The crew already does.",
        "The real drama was {problem}, and nobody thought to film it.",
    ),
}
