# See en/answers.yml. Here a * stands for a few characters.
topics:
  allergens: 过敏, 致敏, 不耐, 麸质, 乳糖, 可能含, 含花生, 含有花生, 含坚果, 含有坚果, 有花生, 有坚果
  nutrition: 营养, 热量, 卡路里, 千卡, 大卡, 多少卡, 蛋白质, 脂肪, 碳水, 糖分, 含糖, 纤维, 维生素, 胆固醇, 能量, 含钙
  storage: 保存, 储存, 贮存, 存放, 储藏, 保鲜, 保质, 冷藏, 冷冻, 冰箱, 要不要冰, 要冰吗, 怎么放, 放多久, 放几天, 开封, 过期
  cooking: 烹饪, 烹调, 做法, 怎么做, 煮, 蒸, 炖, 煎, 怎么烤, 烤多, 怎么炒, 下锅, 冲泡, 食谱, 食用方法
  ingredients: 配料, 成分, 原料, 添加剂, 防腐剂
  substitutes: 代替, 替代, 替换
  pairing: 搭配, 配什么, 配啥, 搭点, 一起吃
  cover: 保障, 保什么, 保啥, 保哪些, 保不保, 承保, 赔, 报销, 给报, 能报, 报不报, 范围, 免责

sensitive:
  bereavement: >-
    去世, 过世, 逝世, 离世, 身故, 病逝, 葬礼, 丧事, 不在了, 狗死, 猫死, 宠物死, 人死, 爸死, 妈死, 公死, 婆死, 天死了, 安乐死,
    狗走了, 猫走了, 老伴*走了, 奶奶*天走了, 爷爷*天走了, 外婆*天走了, 外公*天走了, 狗*天走了, 猫*天走了, 爸*天走了, 妈*天走了
  claim: 理赔, 索赔, 出险, 报案, 出车祸, 出了车祸, 被偷, 被盗
  allergy: 过敏, 不耐受, 乳糖不耐, 乳糜泻
harmless:
  sensitive: 身故保险金, 身故赔, 身故保障, 意外身故, 保身故

concepts:
  warranty: 保修, 质保
  battery: 电池, 续航, 充一次电, 单次充电, 能用多久
  cord: 电源线, 电线, 线长, 线多长, 线有多长
  waterproof: 防水
  washing: 洗碗机, 机洗, 手洗, 清洗, 清理, 清洁
  material: 材质, 什么做的, 不锈钢, 塑料, 纯棉, 陶瓷, 硅胶
  origin: 产地, 产自, 原产, 哪里产, 哪里生产, 哪国, 哪个国家
  weight: 重量, 多重, 净重
  colour: 颜色
  power: 功率, 多少瓦
  capacity: 容量, 能装
  vegan: 纯素, 素食
  vegetarian: 素食
  organic: 有机
  recycling: 回收, 降解
  caffeine: 咖啡因
  luggage: 行李
  cancellation: 取消, 退保
  deductible: 免赔, 自付
  theft: 盗, 被偷
  death: 身故, 死亡
  skiing: 滑雪
  medical: 医疗, 住院, 看病, 医院
  waiting: 等待期, 观察期

questions:
  pack_size: 规格, 净含量, 几个装, 多大包, 多大瓶, 多大一, 一盒*几, 一盒*多少个, 一包*几, 一瓶*多少毫升, 一包*多少克, 一袋*多少克
  figure: 多少, 多长, 多久, 多重, 多大, 多高, 几
  circumstance: 哪里, 哪儿, 什么时候, 谁, 为什么

empty: >-
  我 你 您 它 们 的 了 吗 呢 吧 啊 呀 是 有 没 不 在 和 或 与 这 那 哪 些 个 什么 怎么 怎样 怎么样 如何 为什么 多少 可以 能 会 要 想 请 请问 一下 是否 如果 都 也 还 就 给 说 知道 告诉
general: 介绍 详情 信息 描述 产品 商品 东西
