# frozen_string_literal: true

# What both of Discourse's scenarios need.
module DiscourseSession
  TOPICS = 900_001..900_040
  XHR = {"X-Requested-With" => "XMLHttpRequest", "Accept" => "application/json"}.freeze

  # Discourse hands out its CSRF token as JSON, and answers a wrong password with 200.
  def self.sign_in(user)
    user.memory[:headers] = XHR.merge("X-CSRF-Token" => user.get("/session/csrf", headers: XHR).json.fetch("csrf"))
    form = {login: "railgauge#{user.number}", password: "Railgauge-sample-1"}
    user.post "/session", form: form, headers: user.memory[:headers], contains: '"user":'
  end
end
