# frozen_string_literal: true

# Adds administrators, categories, topics and replies to Railgauge's copy of a Discourse database. It runs on Ruby 2.3.
abort "This file is for Railgauge's copy of the database." unless ENV["RAILGAUGE_USERS"]
require File.expand_path("config/environment")

WORDS = %w[garden river window market letter winter bridge coffee forest signal harbour meadow lantern journey orchard thunder].freeze
RANDOM = Random.new(1)

def words(count)
  Array.new(count) { WORDS.sample(random: RANDOM) }.join(" ")
end

def post(user, options)
  creator = PostCreator.new(user, options.merge(raw: "The #{words(20)}.\n\n**#{words(2)}** #{words(15)}.", skip_validations: true))
  creator.create or abort creator.errors.full_messages.join(", ")
end

# All users sign in from one address, and post faster than people do. Administrators are spared the other limits.
{
  max_logins_per_ip_per_hour: 10_000, max_logins_per_ip_per_minute: 10_000, unique_posts_mins: 0, allow_duplicate_topic_titles: true,
  title_min_entropy: 1, body_min_entropy: 1, automatically_download_gravatars: false, version_checks: false, wizard_enabled: false
}.each { |name, value| SiteSetting.public_send("#{name}=", value) if SiteSetting.respond_to?("#{name}=") }
RateLimiter.disable

users = (1..[Integer(ENV["RAILGAUGE_USERS"]), 10].max).map do |number|
  user = User.create!(username: "railgauge#{number}", email: "railgauge#{number}@example.com", password: "Railgauge-sample-1", active: true, admin: true, trust_level: 4)
  user.email_tokens.update_all(confirmed: true)
  user
end
categories = (1..5).map { |number| Category.create!(name: "Railgauge #{number}", user: users.first) }

# The scenarios read topics by number, so they start at a known one.
Topic.connection.execute("SELECT setval('topics_id_seq', 900000)")
topics = (1..40).map { |number| post(users.sample(random: RANDOM), title: "Railgauge topic #{number}", category: categories.sample(random: RANDOM).id).topic_id }
topics.each { |topic| 5.times { post(users.sample(random: RANDOM), topic_id: topic) } }
Category.update_stats
