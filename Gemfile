# frozen_string_literal: true

source "https://rubygems.org"

gemspec

group :test do
  # This series wraps cmark-gfm, which GitHub renders with.
  gem "commonmarker", "~> 0.23.12", require: false
  gem "json_schemer", "~> 2.3"
  gem "minitest", "~> 5.25"
  gem "rspec", "~> 3.13", require: false
end

group :lint do
  gem "rbs-inline", "~> 0.13.0", require: false
  gem "standard", "~> 1.50", require: false
  gem "steep", "~> 1.10.0", require: false
end
