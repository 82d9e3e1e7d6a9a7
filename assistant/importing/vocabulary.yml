# What a cell may hold, by kind of column: the stored value, then other words for it, in lower case.
values:
  flag:
    "true": ["yes", "y", t, "1", "1.0", 是, 有, 同意, ✓]
    "false": ["no", "n", f, "0", "0.0", 否, 无, 不同意]
  sold_by:
    item: [items, each, ea, unit, piece, pcs, 件, 个]
    kg: [kilo, kilogram, weight, 公斤, 千克]
  speaker:
    customer: [visitor, user, client, 客户, 顾客, 用户]
    agent: [assistant, operator, staff, 客服, 坐席, 业务员, 代理人]
  language:
    en: [english, eng, 英文, 英语]
    zh: [chinese, cn, 中文, 汉语]
  policy_status:
    active: [in force, valid, expired, 有效, 生效, 已生效, 承保, 已承保, 正常, 保障中, 满期, 到期, 已到期]
    ended: [surrendered, lapsed, terminated, cancelled, canceled, 退保, 已退保, 失效, 终止, 中止]
    withdrawn: [void, declined, 犹撤, 犹豫期退保, 撤单, 拒保, 作废]

# The first word of a row that sums the others, without spaces.
totals: [total, totals, subtotal, grandtotal, sum, 合计, 总计, 小计, 共计, 汇总]

# Headers that Tact proposes a mapping for, the likeliest first. It never applies one unasked.
headers:
  products.id: [sku, product id, item id, product code, item code, code, barcode, 商品编号, 商品编码, 货号, 条码, 编号]
  products.name: [product name, item name, title, product, item, 商品名称, 品名, 名称]
  products.price: [unit price, regular price, retail price, selling price, 售价, 零售价, 价格, 单价]
  customers.id: [customer id, customer number, member id, user id, household id, 客户编号, 会员编号, 会员号, 编号]
  customers.name: [full name, customer name, 姓名, 客户姓名]
  insurance.id: [insurance id, plan id, 险种代码, 险种编号, 产品代码]
  insurance.name: [insurance name, plan name, 险种名称, 产品名称]
  policies.customer_id: [policyholder id, 客户编号, 投保人手机号码, 投保人手机号, 投保人手机, 投保人电话, 投保人联系电话, 手机号码, 手机号, policyholder, 投保人, 投保人姓名]
  deals.price: [sale price, deal price, 促销价, 特价]
  category: [product category, 分类, 类别, 品类]
  size: [pack size, 规格]
  cost: [unit cost, 成本, 进价]
  stock: [inventory, on hand, qty on hand, quantity on hand, stock level, stock quantity, quantity, qty, 库存, 库存数量]
  description: [details, 描述, 商品描述, 简介]
  email: [email address, 邮箱, 电子邮箱]
  phone: [phone number, mobile, telephone, 手机号码, 手机号, 电话]
  birth_date: [date of birth, dob, birthday, 出生日期, 生日]
  region: [state, province, 地区, 省份]
  marketing_consent: [consent, accepts marketing, opt in, 同意营销]
  customer_id: [customer, customer number, member id, user id, household id, 客户编号, 会员编号, 会员号]
  product_id: [sku, product, item id, product code, stock code, 商品编号, 商品编码, 货号]
  time: [date, timestamp, datetime, order date, invoice date, created at, 时间, 日期, 下单时间, 购买时间]
  quantity: [qty, units, 数量]
  amount: [line total, total, sales value, 金额, 实付金额]
  order_id: [order, order number, basket id, invoice no, 订单号, 订单编号]
  insurance_id: [insurance, plan, 险种代码, 险种名称, 险种, 产品名称, 保险产品]
  starts: [start, start date, effective date, valid from, 生效日期, 生效日, 生效时间, 起保日期, 保险起期, 承保日期, 开始日期]
  ends: [end, end date, expiry date, valid to, valid until, 到期日, 到期日期, 到期时间, 满期日, 保险止期, 终止日期, 结束日期]
  term: [duration, 保险期间, 保险期限]
  status: [policy status, 保单状态, 状态]
  policy_id: [policy number, policy no, 保单号, 保单号码, 保单编号]
  premium: [annual premium, 保费, 保费金额, 实收保费, 保险费]
  agent_id: [agent, 业务员工号, 出单业务员, 业务员, 代理人]
  conversation_id: [chat id, call id, session id, 会话编号]
  speaker: [role, sender, 角色, 说话人]
  text: [message, content, 内容]
  question: [问题]
  answer: [回答]

# Further headers that mark the header row of a platform's export.
platforms: [handle, url handle, lineitem name, regular price, availability, first name]
