# frozen_string_literal: true

require_relative "session"

pages = {home: "/", categories: "/categories", topic: "/t/railgauge-topic-1/#{DiscourseSession::TOPICS.first}"}

Railgauge.scenario do
  sign_in { |user| DiscourseSession.sign_in(user) }

  pages.each do |name, path|
    action(name) { |user| user.get path, headers: {"Cookie" => nil}, contains: "preload-store" }
    action("#{name}_admin") { |user| user.get path, contains: '"currentUser"' }
  end
end
