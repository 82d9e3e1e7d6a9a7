- name: traditional script
  turns:
    - {say: "杏仁奶賣多少錢", has: ['1\.85'], language: zh}
    - {say: "那雞蛋呢", has: ['1\.70']}
    - {say: "幫我加三盒", list: {eggs: 3}}

- name: spaces and mixed scripts
  turns:
    - {say: "加 2 盒 almond milk", list: {almond: 2}, language: zh}
    - {say: "再来一盒", list: {almond: 3}}
    - {say: "remove 杏仁奶", list: {}, language: en}

- name: no word cut hides a product
  turns:
    - {say: "想买鸡蛋", list: {eggs: 1}}
    - {say: "来两份三文鱼", list: {eggs: 1, salmon: 2}}

- name: amounts before and after
  turns:
    - {say: "苹果一斤半胡萝卜两公斤", list: {apples: 0.75, carrots: 2}}
    - {say: "黄油和面包各两个", list: {apples: 0.75, carrots: 2, butter: 2, bread: 2}}
    - {say: "苹果改成半斤", list: {apples: 0.25, carrots: 2, butter: 2, bread: 2}}
    - {say: "黄油少一个", list: {apples: 0.25, carrots: 2, butter: 1, bread: 2}}

- name: the verb comes last
  turns:
    - {say: "把鸡蛋、黄油和面包加到清单里", list: {eggs: 1, butter: 1, bread: 1}}
    - {say: "鸡蛋不要了", list: {butter: 1, bread: 1}}
    - {say: "加十二个柠檬，把黄油和面包删掉", list: {lemons: 12}}
    - {say: "撤销", list: {butter: 1, bread: 1}}

- name: negation and correction
  turns:
    - {say: "不用加蜂蜜", list: {}}
    - {say: "买两盒燕麦奶，不对，杏仁奶", list: {almond: 2}}
    - {say: "把杏仁奶换成橙汁", list: {juice: 2}}
    - {say: "要面包不要黄油", list: {juice: 2, bread: 1}}
    - {say: "说错了，是通心粉", list: {juice: 2, pasta: 1}}
    - {say: "别删橙汁", list: {juice: 2, pasta: 1}}

- name: notes
  turns:
    - {say: "帮我记一下买蜡烛", list: {蜡烛: 1}}
    - {say: "加两个三明治", list: {蜡烛: 1, 三明治: 2}}
    - {say: "把蜡烛去掉", list: {三明治: 2}}

- name: choosing
  turns:
    - {say: "来两袋面粉", asks: true, list: {}}
    - {say: "大袋的多少钱", has: ['2\.95']}
    - {say: "就要这个", list: {flour-large: 2}}
    - {say: "换成小袋的", list: {flour-small: 2}}

- name: clearing
  turns:
    - {say: "家里没鸡蛋了，加上", list: {eggs: 1}}
    - {say: "我加过鸡蛋了吗", list: {eggs: 1}, has: [鸡蛋]}
    - {say: "清空购物清单", asks: true, list: {eggs: 1}}
    - {say: "是的", list: {}}

- name: facts
  turns:
    - {say: "通心粉要煮多久", has: [11分钟]}
    - {say: "燕麦奶热量高吗", has: [46千卡]}
    - {say: "孩子对榛子过敏，燕麦棒可以吃吗", has: [加工榛子, 包装]}
    - {say: "驼奶怎么卖", has: [没有找到], lacks: ['\d']}

- name: an offer
  offers: always
  turns:
    - {say: "黄油什么价", offer: add_to_list}
    - {say: "ok", language: zh, list: {butter: 1}}
    - {say: "柠檬多少钱", offer: add_to_list}
    - {say: "好，来五个", list: {butter: 1, lemons: 5}}
    - {say: "面包呢", has: ['1\.35'], offer: add_to_list}
    - {say: "不用了", list: {butter: 1, lemons: 5}}

- name: insurance
  customer: mei
  turns:
    - {say: "你们有旅游保险吗", has: ['46'], asks: true}
    - {say: "航班取消赔吗", has: ['900']}
    - {say: "保费多少", has: ['46']}
    - {say: "让顾问明天上午给我打电话", has: [明天上午], leads: [trip]}
    - {say: "算了，别打了", leads: []}
    - {say: "我妈八十岁能买吗", has: ['75'], leads: []}

- name: a bereavement
  customer: mei
  turns:
    - {say: "我的猫上周去世了，怎么理赔", has: [抱歉], leads: [], asks: false}

- name: spoken
  turns:
    - {say: "燕麦奶多少钱", voice: true, has: [1 升, '1\.65美元'], lacks: ['\$']}

- name: a record's language tag decides where the words do not
  customer: mei
  turns:
    - {say: "ok", language: zh}

- name: running out, and exceptions
  turns:
    - {say: "黄油快用完了", list: {butter: 1}}
    - {say: "还有面包", list: {butter: 1, bread: 1}}
    - {say: "面包要三个不是一个", list: {butter: 1, bread: 3}}
    - {say: "除了面包都不要了", asks: true, list: {butter: 1, bread: 3}}
    - {say: "好", list: {bread: 3}}
    - {say: "鸡蛋先不买了", list: {bread: 3}}

- name: each verb stands between its thing and its amount
  turns:
    - {say: "苹果来一斤半胡萝卜来四斤", list: {apples: 0.75, carrots: 2}}

- name: a stale 要的 is only a yes
  offers: always
  turns:
    - {say: "黄油多少钱", offer: add_to_list}
    - {say: "看看我的清单"}
    - {say: "要的", list: {}}

- name: turning suggestions off never turns them on
  offers: always
  turns:
    - {say: "可以把推荐关掉吗"}
    - {say: "黄油多少钱", offer: none}
