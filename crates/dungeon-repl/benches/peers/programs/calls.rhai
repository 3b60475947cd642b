// Calls of a recursive function and of a closure.
fn fibonacci(n) {
    if n < 2 { n } else { fibonacci(n - 1) + fibonacci(n - 2) }
}
let limit = 40;
let clamped = |x| min(x % 100, limit);
let total = fibonacci(24);
for i in 0..150_000 { total += clamped.call(i); }
print(total);
