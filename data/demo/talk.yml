# What the simulated customers and agents say. `life` has a remark or two for each lifestyle in habits.yml.
en:
  buying: ["how much is the {}", "do you have {}", "is the {} on offer"]
  curious: ["tell me about the {}", "how do I store {}"]
  agent:
    - Hello, how are things with you?
    - Is there anything that I can help with today?
    - I see. Tell me a little more.
    - Has anything changed at home lately?
    - Thanks for letting me know.
  worried:
    - I worry about what would happen if something went wrong
    - we could not afford a big bill right now
    - I'm worried about unexpected costs
    - I would like some peace of mind
    - I keep thinking we should be better protected
    - what if there is an accident
    - I'm afraid we have no savings for an emergency
    - a friend had to pay thousands and it scared me
    - I want to be covered just in case
    - one bad surprise would ruin us
    - I can't afford to pay for that myself
    - I'm nervous about the risk
    - I want to protect my family
    - the bills are so expensive when things go wrong
    - it worries me that we are not prepared
    - I lie awake anxious about the cost
    - I'm concerned that we have no safety net
    - how would we manage if I could not work
    - I'm scared of a huge hospital bill
    - treatment costs a fortune these days
    - if it got stolen or damaged I could never replace it
    - losing everything is my biggest fear
    - I dread getting sick far from home
    - who would look after them if I were gone
    - an operation would wipe out our money
    - it is stressful not having any protection
    - I should plan ahead before it is too late
    - repairs like that would put us in debt
    - I keep worrying about a fire or a break-in
    - I would feel safer with something to fall back on
  idle:
    - I'm just doing my shopping
    - only browsing today
    - I'm not worried about anything
    - we are fine as we are
    - I'm in a hurry
    - I came in for something for dinner
    - nothing has changed really
    - lovely weather today
    - I don't need anything else
    - just the usual groceries
    - I'm having a look around
    - we have friends coming over tonight
    - it has been a long day
    - I like this shop
    - I'm not interested in that
    - all good here thanks
    - I'm picking up some snacks for the weekend
    - the children love your fruit
    - I'm trying a new recipe this evening
    - it is my birthday tomorrow
    - I popped in on my way back from work
    - that sounds nice
    - maybe another time
    - I'm a bit tired but happy
    - we had a great lunch
    - I only want a couple of things
    - the queue was short this morning
    - I'm thinking about what to cook
    - we always get the same stuff
    - I'm looking forward to the football
  life:
    dog_owner: [we have just got a puppy, my dog was at the vet last week]
    cat_owner: [my cat is getting old, we took the kitten to the vet]
    parent: [we have a new baby, the kids keep falling ill]
    traveller: [we are going abroad next month, I have booked a long trip]
    homeowner: [we have just bought a house, our roof is getting old]
    student: [I keep dropping my phone, I have moved into a rented flat]
    driver: [I have bought a new car, I drive a long way to work]
    athlete: [I cycle everywhere, I am training for a race]
    senior: [I had a fall last winter, I live on my own now]
    sweet_tooth: [my tooth has been aching, I am due at the dentist]
    plant_based: [I am moving to a new flat, I am planning a holiday]
    home_cook: [I cook for the whole family, we have redone the kitchen]
zh:
  buying: ["{}多少钱", "有{}吗"]
  curious: ["介绍一下{}"]
  agent: [您好，最近怎么样？, 今天有什么可以帮您？, 明白，您再多说一点。, 家里最近有什么变化吗？, 谢谢您告诉我。]
  worried:
    - 我很担心万一出事怎么办
    - 一大笔费用我们可负担不起
    - 就怕突然要花很多钱
    - 想给家里多一份保障
    - 要是出了意外就麻烦了
    - 我们没什么存款应急
    - 朋友花了好几万，我有点害怕
    - 想提前准备，以防万一
    - 现在看病太贵了，我很担心
    - 一想到风险就睡不着
    - 住院的话我们根本付不起
    - 要是我不能工作了家里怎么办
    - 丢了或者坏了我可赔不起
    - 没有保障心里不踏实
    - 我怕生病，压力很大
  idle:
    - 我就是来买点菜
    - 随便看看
    - 没什么可担心的
    - 我们现在挺好的
    - 我赶时间
    - 今天天气不错
    - 别的不需要了
    - 跟平时买的一样
    - 晚上有朋友来吃饭
    - 我对这个没兴趣
    - 周末买点零食
    - 孩子很爱吃你们的水果
    - 明天是我生日
    - 下班路过进来逛逛
    - 还没想好晚饭做什么
  life:
    dog_owner: [我家刚养了一只小狗, 上周带狗去看了兽医]
    cat_owner: [我的猫年纪大了, 刚带小猫去了宠物医院]
    parent: [我们刚有了宝宝, 孩子最近老生病]
    traveller: [我们下个月要出国, 我订了一次长途旅行]
    homeowner: [我们刚买了房子, 家里的屋顶有点旧了]
    student: [我老是摔手机, 我刚租了房子]
    driver: [我买了辆新车, 我每天开很远的车上班]
    athlete: [我去哪儿都骑车, 我在准备比赛]
    senior: [去年冬天我摔了一跤, 我现在一个人住]
    sweet_tooth: [最近牙疼, 我该去看牙医了]
    plant_based: [我要搬家了, 我在计划假期]
    home_cook: [全家的饭都是我做, 我们刚装修了厨房]
