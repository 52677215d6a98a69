group: "Chen (2006): claims"
