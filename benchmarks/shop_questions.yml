# Model-written and model-labelled: short shop descriptions, which the public sets lack.
# Each sentence lists the questions that it answers; `unanswered` are those that none does. Split by |.
Toaster|烤面包机:
  It takes four slices at once.: how many slices does the toaster take|can it do four slices|一次能烤几片
  The crumb tray slides out for cleaning.: is the toaster easy to clean|how do I get the crumbs out|烤面包机怎么清理
  There are seven browning levels.: can I set how dark the toast gets|how many settings does it have
  It draws 1800 W.: how many watts is the toaster|how much power does it use|功率多大
  unanswered: does the toaster have a guarantee|what colour is the toaster|how long is the cord|does the toaster fit bagels|is it noisy|烤面包机有保修吗|where is it made
Rain jacket|雨衣:
  The shell is recycled polyester.: what is the jacket made of|which material is it|雨衣是什么材质的
  Taped seams keep out heavy rain.: is the rain jacket waterproof|will I stay dry in a downpour
  The hood folds into the collar.: does it have a hood|can the hood be put away|有帽子吗
  Machine wash at 30 degrees.: can the jacket go in the washing machine|how do I clean it|可以机洗吗
  unanswered: does the rain jacket have pockets|is it warm enough for winter|does the jacket run small|what colours are there|雨衣有口袋吗|how heavy is the jacket
Olive oil|橄榄油:
  Cold pressed within a day of harvest.: is the olive oil cold pressed|how is it produced|是冷榨的吗
  The olives are grown in Crete.: where is the olive oil from|which country does it come from|橄榄油产地是哪里
  It tastes peppery and green.: what does the olive oil taste like|is the flavour strong|味道怎么样
  It comes in a dark glass bottle.: is the bottle glass or plastic|how is it packaged
  unanswered: is the olive oil organic|is it filtered|what is the smoke point|is the olive oil kosher|橄榄油是有机的吗|has it won awards
Headphones|耳机:
  The battery lasts 30 hours.: how long do the headphones last on a charge|what is the battery life|耳机续航多久
  They charge by USB-C.: what charger do they need|how do you charge the headphones|用什么接口充电
  A microphone is built in for calls.: can I take phone calls with them|do the headphones have a mic|能打电话吗
  They weigh 210 g.: how heavy are the headphones|are they light|耳机多重
  unanswered: are the headphones waterproof|do they cancel noise|do the headphones come with a case|do they fold|耳机防水吗|is there a warranty|what is the bluetooth range
Frying pan|煎锅:
  Works on gas, electric and induction hobs.: does the frying pan work on induction|can I use it on a gas stove|电磁炉能用吗
  The handle stays cool.: does the handle get hot|will I burn my hand
  Wash by hand only.: is the frying pan dishwasher safe|how do I clean the pan|能放洗碗机吗
  It measures 28 cm across.: how wide is the frying pan|what is the diameter|煎锅直径多大
  Guaranteed for five years.: does it have a warranty|how long is the guarantee|保修多久
  unanswered: does the frying pan come with a lid|can it go in the oven|is the pan non-stick|how heavy is it|煎锅有盖子吗|what colour is the frying pan
Green tea|绿茶:
  Picked by hand in Zhejiang.: where is the green tea grown|where does it come from|绿茶是哪里产的
  Each cup has about 30 mg of caffeine.: does the green tea have caffeine|will it keep me awake|有咖啡因吗
  The bags are plastic free and compostable.: can I compost the bags|is there plastic in the tea bags
  unanswered: is the green tea fair trade|is it bitter|is the green tea organic|can children drink it|绿茶苦吗|who makes it
Desk lamp|台灯:
  亮度分三档可调。: 台灯能调亮度吗|有几档|can the desk lamp be dimmed
  灯臂可以折叠。: 台灯能折起来吗|does it fold
  底座带一个USB充电口。: 能给手机充电吗|有USB接口吗|does the lamp have a usb port
  保修两年。: 台灯有保修吗|质保多久|is there a warranty
  unanswered: 台灯是什么颜色的|台灯多重|能定时吗|电源线多长|灯泡能换吗|台灯防水吗|how tall is the desk lamp
Thermos flask|保温杯:
  内胆是316不锈钢。: 保温杯是什么材质的|内胆是不锈钢的吗|what is the flask made of
  热水可保温十二小时。: 能保温多久|how long does it keep drinks hot
  杯盖密封，倒置不漏水。: 保温杯会漏水吗|放包里会洒吗|does it leak
  容量500毫升。: 保温杯能装多少水|容量多大
  unanswered: 保温杯有吸管吗|能放微波炉吗|保温杯是哪里生产的|有粉色的吗|能刻字吗|does the thermos flask have a handle
Shampoo|洗发水:
  Made for dry and coloured hair.: is the shampoo ok for dyed hair|what hair type is it for|染过的头发能用吗
  It smells of lavender.: what does the shampoo smell like|is it scented|洗发水什么香味
  Never tested on animals.: is the shampoo cruelty free|was it tested on animals
  The bottle can be refilled in store.: can I get a refill|is the bottle reusable
  unanswered: does the shampoo help with dandruff|is it sulphate free|can babies use the shampoo|does it sting the eyes|洗发水能去屑吗|does it have a pump
Home insurance|家庭财产保险:
  Covers damage by fire, storm or flood up to $300000.: does it cover flooding|what if my house burns down|am I covered for storm damage|着火了赔吗
  Covers theft of belongings from the home up to $20000.: does the home insurance cover burglary|what if my things are stolen|家里被盗赔不赔
  Wear and tear is not covered.: is wear and tear included|does it cover things that wear out
  You pay the first $250 of each loss.: what is the excess|is there a deductible|how much do I pay myself
  unanswered: does the home insurance cover my bicycle outside|does it cover earthquakes|does it cover legal fees|is my garden covered|does it cover lost keys|地震赔吗|does it cover my car|can I pay monthly
Dental insurance|牙科保险:
  Covers two check-ups and one cleaning a year.: are check-ups covered|does it pay for the hygienist|洗牙能报销吗
  Covers fillings and extractions up to $800 a year.: does the dental insurance cover fillings|what if I need a tooth pulled|补牙保吗
  Cosmetic work such as whitening is excluded.: does it cover whitening|is cosmetic dentistry included
  Cover starts after a wait of 60 days.: is there a waiting period|when does the cover begin|等待期多久
  unanswered: does the dental insurance cover braces|does it cover treatment abroad|does it cover glasses|are implants covered|can I cancel any time|牙科保险保种植牙吗|does it cover my children
Accident insurance|意外保险:
  意外住院每天补贴200元。: 住院有补贴吗|住院一天赔多少|does it pay for hospital stays
  骨折最高赔付两万元。: 骨折赔吗|摔断腿能赔多少|are broken bones covered
  酒后驾驶造成的伤害不赔。: 酒驾赔吗|喝酒开车出事保不保
  保障期为一年，到期可续保。: 意外保险保多久|可以续保吗|how long does the policy last
  unanswered: 意外保险保潜水吗|感冒看病能报销吗|手机丢了赔吗|怀孕保吗|可以退保吗|航班延误赔吗|does it cover cancer
Backpack|背包:
  A padded sleeve holds a 15 inch laptop.: will my laptop fit in the backpack|is there a computer compartment|能放电脑吗
  It holds 22 litres.: what is the capacity of the backpack|how much fits in it
  The fabric sheds light rain.: is the backpack waterproof|will my things get wet|背包防水吗
  Available in navy or olive.: what colours does it come in|do you have it in blue|有什么颜色
  unanswered: does the backpack have a bottle holder|can I take it as hand luggage|does it have a chest strap|can the backpack be locked|背包有保修吗|can I wash it
Free range eggs|散养鸡蛋:
  Laid on family farms in Devon.: where do the eggs come from|are they local|鸡蛋是哪里产的
  The hens roam outdoors all day.: are the hens caged|how are the chickens kept
  The carton is made of recycled paper.: is the packaging recyclable|what is the box made of
  unanswered: are the eggs brown or white|are the eggs pasteurised|what are the hens fed|are they washed|鸡蛋是双黄的吗|are the free range eggs organic
