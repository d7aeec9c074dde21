loopcheck: 1
id: gateway/long-fields
title: A description and a signature are over a thousand characters long
fault: reasoning
since: 3
why: >-
  Real ones often are. A limit that one provider needs cuts off the last instruction for all, and
  reasoning that is cut or trimmed no longer fits its signature.
client: {}
tools:
  - name: mcp__warehouse__runQuery
    takes: {sql: string}
    description: >-
      Runs one query on the warehouse, and returns its rows as JSON. Use it for questions about
      orders, customers, stock and refunds. The table `orders` has one row for each order, with the
      customer's number, the day, the total in cents and the state. The table `customers` has names
      and countries, but no addresses. The table `stock` is counted each night, so it may be a day
      behind. The table `refunds` refers to orders by their number, and one order can have several.
      Write standard SQL, and name every column that you need. Always give a limit, since at most a
      thousand rows come back, and the rest are dropped without a word. Days are in UTC. Totals are
      before tax, except in the rows from before the year 2020, which include it. Where a question
      can be read in two ways, ask the user before you run anything. A query that takes more than a
      minute is stopped, so filter by day before you join two tables. If a query fails, read the
      message, mend the query and try once more. Do not guess at numbers that the rows do not show,
      and say which days your answer covers. Never run a query that changes or deletes rows.
turns:
  - think: >
      The user wants to know how many orders there were. That is in the table of orders, so no join
      is needed. No days are named, so I will count them all, and say so. A count is one row, so the
      limit does not matter. It changes nothing, so it is safe to run. The refunds are in a table of
      their own, and were not asked for. Cancelled orders have a row too, but the question does not
      leave them out. I could ask first, but the plain reading is the likely one, and the query is
      cheap. I will run it now, and then answer in one sentence.
    calls: [{name: mcp__warehouse__runQuery, arguments: {sql: select count(*) from orders}}]
  - say: There were 812 orders.
